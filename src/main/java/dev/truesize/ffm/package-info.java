/** Layouts to and from the JDK's {@code MemoryLayout}. */
@NullMarked
package dev.truesize.ffm;

import org.jspecify.annotations.NullMarked;
