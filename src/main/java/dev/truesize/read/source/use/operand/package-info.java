/** What expressions work on: the user's types, pointers and the library's functions, and the log of what is found. */
@NullMarked
package dev.truesize.read.source.use.operand;

import org.jspecify.annotations.NullMarked;
