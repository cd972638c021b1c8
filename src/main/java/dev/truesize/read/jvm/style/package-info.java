/** A reader for each style of binding. They run in the JVM that poses as the target. */
@NullMarked
package dev.truesize.read.jvm.style;

import org.jspecify.annotations.NullMarked;
