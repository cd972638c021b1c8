/** The text of each type's members, and how the code depends on their order. */
@NullMarked
package dev.truesize.read.source.use;

import org.jspecify.annotations.NullMarked;
