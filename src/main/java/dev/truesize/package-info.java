/** truesize as a library: declare a {@link dev.truesize.NativeRecord}, read a {@link dev.truesize.Header}, or test a layout with {@link dev.truesize.LayoutAssertions}. Targets are named as on the command line, such as {@code "arm64-macos"}. */
@NullMarked
package dev.truesize;

import org.jspecify.annotations.NullMarked;
