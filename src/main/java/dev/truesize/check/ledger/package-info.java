/** Gathers the comparisons of a run into its result. */
@NullMarked
package dev.truesize.check.ledger;

import org.jspecify.annotations.NullMarked;
