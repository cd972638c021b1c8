/** What C++ adds: bases, vtable pointers and empty classes, under the Itanium ABI and Microsoft's. */
@NullMarked
package dev.truesize.layout.cpp;

import org.jspecify.annotations.NullMarked;
