/** Decodes the units and entries of DWARF, wherever they are stored, and finds the distinct types among them. */
@NullMarked
package dev.truesize.read.binary.dwarf.unit;

import org.jspecify.annotations.NullMarked;
