/** The witnesses. Each is given questions, and never sees the prediction. */
@NullMarked
package dev.truesize.witness;

import org.jspecify.annotations.NullMarked;
