/** Takes the inventory of a class path from its bytecode: every member and class that binds something native. */
@NullMarked
package dev.truesize.read.jvm.scan;

import org.jspecify.annotations.NullMarked;
