/** Prediction against witnesses. */
@NullMarked
package dev.truesize.verify;

import org.jspecify.annotations.NullMarked;
