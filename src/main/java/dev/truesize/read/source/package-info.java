/** Reads C, C++ and Objective-C source with clang. */
@NullMarked
package dev.truesize.read.source;

import org.jspecify.annotations.NullMarked;
