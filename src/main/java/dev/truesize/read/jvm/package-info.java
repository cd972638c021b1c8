/** Reads bindings out of users' classes, in a JVM of their own that poses as the target. */
@NullMarked
package dev.truesize.read.jvm;

import org.jspecify.annotations.NullMarked;
