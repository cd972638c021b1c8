/** Functions, constants and callback types. */
@NullMarked
package dev.truesize.read.source.symbol;

import org.jspecify.annotations.NullMarked;
