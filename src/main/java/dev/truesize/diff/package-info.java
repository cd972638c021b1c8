/** The {@code diff} job: what changed in the types between two versions, two builds or two languages. */
@NullMarked
package dev.truesize.diff;

import org.jspecify.annotations.NullMarked;
