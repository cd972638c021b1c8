/** Writes Java layouts and accessors that hold on several targets at once. */
@NullMarked
package dev.truesize.generate;

import org.jspecify.annotations.NullMarked;
