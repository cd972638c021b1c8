/** What code does with the size of a type, which a new order of its members changes. */
@NullMarked
package dev.truesize.read.source.use.size;

import org.jspecify.annotations.NullMarked;
