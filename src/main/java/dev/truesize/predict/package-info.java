/** From a request to the prediction for each target, which most jobs start from. */
@NullMarked
package dev.truesize.predict;

import org.jspecify.annotations.NullMarked;
