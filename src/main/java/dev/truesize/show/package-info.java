/** Layouts, classes and blocks, printed. */
@NullMarked
package dev.truesize.show;

import org.jspecify.annotations.NullMarked;
