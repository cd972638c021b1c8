/** Times the model against the native ways to the same answers. */
@NullMarked
package dev.truesize.bench;

import org.jspecify.annotations.NullMarked;
