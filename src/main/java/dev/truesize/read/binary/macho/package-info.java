/** Reads the Objective-C classes of a compiled Apple file into the model, trusting none of its bytes. */
@NullMarked
package dev.truesize.read.binary.macho;

import org.jspecify.annotations.NullMarked;
