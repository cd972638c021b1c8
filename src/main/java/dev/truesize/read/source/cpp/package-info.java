/** The C++ types that are more than plain data. */
@NullMarked
package dev.truesize.read.source.cpp;

import org.jspecify.annotations.NullMarked;
