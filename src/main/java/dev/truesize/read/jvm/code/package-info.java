/** What the bytecode of a class path says, with no class loaded: which methods are called, and with what. */
@NullMarked
package dev.truesize.read.jvm.code;

import org.jspecify.annotations.NullMarked;
