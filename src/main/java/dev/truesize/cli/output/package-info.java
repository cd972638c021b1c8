/** Writes reports and files, whole or not at all. */
@NullMarked
package dev.truesize.cli.output;

import org.jspecify.annotations.NullMarked;
