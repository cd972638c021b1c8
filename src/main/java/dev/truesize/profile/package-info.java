/** The {@code profile} job: which types hold a running program's memory, and what would shrink it. */
@NullMarked
package dev.truesize.profile;

import org.jspecify.annotations.NullMarked;
