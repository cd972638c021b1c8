/** Reads Objective-C classes from the metadata that a Mach-O file holds for the runtime. */
@NullMarked
package dev.truesize.read.binary.objc;

import org.jspecify.annotations.NullMarked;
