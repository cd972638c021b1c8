/** C's rules for a record's members, a file for each ABI family. */
@NullMarked
package dev.truesize.layout.c;

import org.jspecify.annotations.NullMarked;
