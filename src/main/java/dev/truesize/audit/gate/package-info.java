/** Baselines and budgets. */
@NullMarked
package dev.truesize.audit.gate;

import org.jspecify.annotations.NullMarked;
