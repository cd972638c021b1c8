/** Compares Java calls and constants with C functions, macros and enumerators. */
@NullMarked
package dev.truesize.check.symbol;

import org.jspecify.annotations.NullMarked;
