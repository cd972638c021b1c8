/** Tells what the pointers of a Mach-O file will hold once it is loaded, for the readers of runtime metadata. */
@NullMarked
package dev.truesize.read.binary.macho;

import org.jspecify.annotations.NullMarked;
