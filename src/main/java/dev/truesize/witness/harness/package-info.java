/** The C that makes a compiler, and a running program, give their figures. */
@NullMarked
package dev.truesize.witness.harness;

import org.jspecify.annotations.NullMarked;
