/** Compiled files: their containers, and the readers of what they say about types. */
@NullMarked
package dev.truesize.read.binary;

import org.jspecify.annotations.NullMarked;
