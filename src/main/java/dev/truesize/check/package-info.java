/** Compares users' Java layouts with C. */
@NullMarked
package dev.truesize.check;

import org.jspecify.annotations.NullMarked;
