/** The allocator and the Objective-C runtime of this very process. */
@NullMarked
package dev.truesize.witness.live;

import org.jspecify.annotations.NullMarked;
