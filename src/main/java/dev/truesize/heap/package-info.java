/** What the recorder saw of a running program's heap, and what its blocks hold, as plain values. */
@NullMarked
package dev.truesize.heap;

import org.jspecify.annotations.NullMarked;
