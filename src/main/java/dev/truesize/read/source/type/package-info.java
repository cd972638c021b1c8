/** Finds the records of a parse, and turns clang's types into the model's. */
@NullMarked
package dev.truesize.read.source.type;

import org.jspecify.annotations.NullMarked;
