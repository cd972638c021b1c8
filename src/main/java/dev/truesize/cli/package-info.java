/** The commands. Each parses, calls and prints. */
@NullMarked
package dev.truesize.cli;

import org.jspecify.annotations.NullMarked;
