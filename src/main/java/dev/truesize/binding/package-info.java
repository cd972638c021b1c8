/** The Java side of a binding as plain values: what a class path holds, and what it comes to on one target. */
@NullMarked
package dev.truesize.binding;

import org.jspecify.annotations.NullMarked;
