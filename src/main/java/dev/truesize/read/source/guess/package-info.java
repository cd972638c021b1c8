/** Tells which types rest on a repair, or on a macro whose value in the real build is unknown. */
@NullMarked
package dev.truesize.read.source.guess;

import org.jspecify.annotations.NullMarked;
