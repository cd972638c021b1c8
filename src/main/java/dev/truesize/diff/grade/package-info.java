/** Pairs the types of two sides, and grades each change as breaking or compatible. */
@NullMarked
package dev.truesize.diff.grade;

import org.jspecify.annotations.NullMarked;
