/** What a user has accepted of an earlier run: its findings, and what it compared and left out. */
@NullMarked
package dev.truesize.check.baseline;

import org.jspecify.annotations.NullMarked;
