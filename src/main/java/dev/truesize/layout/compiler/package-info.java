/** Holds the model's layouts against a compiler's figures, and against the other compiler's rules. */
@NullMarked
package dev.truesize.layout.compiler;

import org.jspecify.annotations.NullMarked;
