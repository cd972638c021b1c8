/** What is to be read, and what came of reading one source file: the values that the readers share with their callers. */
@NullMarked
package dev.truesize.input;

import org.jspecify.annotations.NullMarked;
