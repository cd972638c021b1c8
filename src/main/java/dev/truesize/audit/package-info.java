/** What reordering really saves, and whether types keep to a baseline and budgets. */
@NullMarked
package dev.truesize.audit;

import org.jspecify.annotations.NullMarked;
