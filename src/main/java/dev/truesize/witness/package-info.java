/** The witnesses. Each is given questions, and sees none of the expected answers. */
@NullMarked
package dev.truesize.witness;

import org.jspecify.annotations.NullMarked;
