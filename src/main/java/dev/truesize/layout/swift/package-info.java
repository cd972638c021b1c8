/** Swift's rules of layout on Apple's 64-bit targets, and the check of them against a binary's stored figures. */
@NullMarked
package dev.truesize.layout.swift;

import org.jspecify.annotations.NullMarked;
