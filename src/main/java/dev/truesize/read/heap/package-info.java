/** Finds the type of each site's blocks, from debug information, source and the pointers between blocks. */
@NullMarked
package dev.truesize.read.heap;

import org.jspecify.annotations.NullMarked;
