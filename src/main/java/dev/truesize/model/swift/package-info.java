/** Swift's types and declarations, as its metadata describes them. */
@NullMarked
package dev.truesize.model.swift;

import org.jspecify.annotations.NullMarked;
