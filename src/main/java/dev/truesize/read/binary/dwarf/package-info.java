/** Reads records from DWARF debug information, trusting none of its bytes. */
@NullMarked
package dev.truesize.read.binary.dwarf;

import org.jspecify.annotations.NullMarked;
