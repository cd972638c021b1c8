/** The file formats that hold compiled code. */
@NullMarked
package dev.truesize.read.binary.container;

import org.jspecify.annotations.NullMarked;
