/** Finding and running clang, system headers and emulators. */
@NullMarked
package dev.truesize.toolchain;

import org.jspecify.annotations.NullMarked;
