/** The protocol of the parser program, and clang's syntax tree as seen through it. */
@NullMarked
package dev.truesize.read.source.parser;

import org.jspecify.annotations.NullMarked;
