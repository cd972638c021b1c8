/** Finds what C calls a constant whose Java name has another prefix or letter case. */
@NullMarked
package dev.truesize.check.naming;

import org.jspecify.annotations.NullMarked;
