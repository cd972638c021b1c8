/** Reads types from DWARF debug information, in ELF, Mach-O and COFF files and in archives of them. It trusts no byte. */
@NullMarked
package dev.truesize.read.binary.dwarf;

import org.jspecify.annotations.NullMarked;
