/** The reports of a check. */
@NullMarked
package dev.truesize.check.output;

import org.jspecify.annotations.NullMarked;
