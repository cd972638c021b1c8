/** Declarations written back as C. */
@NullMarked
package dev.truesize.model.print;

import org.jspecify.annotations.NullMarked;
