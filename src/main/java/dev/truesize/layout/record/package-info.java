/** A laid-out record as plain values, which the rules of every language produce. */
@NullMarked
package dev.truesize.layout.record;

import org.jspecify.annotations.NullMarked;
