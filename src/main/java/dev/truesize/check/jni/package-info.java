/** Pairs Java's native methods with the C functions that implement them, and compares the two. */
@NullMarked
package dev.truesize.check.jni;

import org.jspecify.annotations.NullMarked;
