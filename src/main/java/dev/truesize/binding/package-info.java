/** Compares users' Java layouts with C. */
@NullMarked
package dev.truesize.binding;

import org.jspecify.annotations.NullMarked;
