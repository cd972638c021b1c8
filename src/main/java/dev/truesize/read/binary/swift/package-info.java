/** Reads the metadata that Swift's compiler leaves in a Mach-O file. */
@NullMarked
package dev.truesize.read.binary.swift;

import org.jspecify.annotations.NullMarked;
