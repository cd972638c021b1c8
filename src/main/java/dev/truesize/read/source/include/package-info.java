/** Finds the headers that declare some names: a quick scan proposes them, and clang confirms them. */
@NullMarked
package dev.truesize.read.source.include;

import org.jspecify.annotations.NullMarked;
