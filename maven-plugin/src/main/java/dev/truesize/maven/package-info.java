/** The Maven goals. Each turns its configuration into a command line, and runs truesize in a JVM of its own. */
@NullMarked
package dev.truesize.maven;

import org.jspecify.annotations.NullMarked;
