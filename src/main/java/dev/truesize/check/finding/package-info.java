/** What one comparison of Java with C finds. */
@NullMarked
package dev.truesize.check.finding;

import org.jspecify.annotations.NullMarked;
