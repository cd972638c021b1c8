/** The host, its child processes, and the files that a run reads and leaves. */
@NullMarked
package dev.truesize.toolchain.process;

import org.jspecify.annotations.NullMarked;
