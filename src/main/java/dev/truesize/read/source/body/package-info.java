/** The text of each type's members, cut into the pieces that can move. */
@NullMarked
package dev.truesize.read.source.body;

import org.jspecify.annotations.NullMarked;
