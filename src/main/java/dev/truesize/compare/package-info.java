/** Baselines, and the difference of two types, which {@code audit} and {@code diff} each judge by their own rules. */
@NullMarked
package dev.truesize.compare;

import org.jspecify.annotations.NullMarked;
