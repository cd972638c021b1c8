/** The reports of {@code diff}, which decide nothing. */
@NullMarked
package dev.truesize.diff.output;

import org.jspecify.annotations.NullMarked;
