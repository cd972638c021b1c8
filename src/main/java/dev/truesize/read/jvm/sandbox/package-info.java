/** Loads users' classes as on a target, with their ways into native code replaced. */
@NullMarked
package dev.truesize.read.jvm.sandbox;

import org.jspecify.annotations.NullMarked;
