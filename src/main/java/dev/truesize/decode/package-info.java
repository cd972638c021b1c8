/** Reads a debugger's memory dump, and decodes it by a layout. */
@NullMarked
package dev.truesize.decode;

import org.jspecify.annotations.NullMarked;
