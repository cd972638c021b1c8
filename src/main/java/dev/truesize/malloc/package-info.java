/** Allocator profiles: the rule that turns a request into a block. */
@NullMarked
package dev.truesize.malloc;

import org.jspecify.annotations.NullMarked;
