/** The questions that a prediction puts to witnesses, the answers that it expects, and the comparison of the two. */
@NullMarked
package dev.truesize.verify.expect;

import org.jspecify.annotations.NullMarked;
