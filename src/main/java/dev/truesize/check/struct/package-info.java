/** Compares Java layouts with C records. */
@NullMarked
package dev.truesize.check.struct;

import org.jspecify.annotations.NullMarked;
