/** What the text that the compiler did not parse can do: skipped branches, other definitions of macros, and strings. */
@NullMarked
package dev.truesize.read.source.use.unread;

import org.jspecify.annotations.NullMarked;
