/** Objective-C classes, as clang emits them and as the runtime slides them. */
@NullMarked
package dev.truesize.layout.objc;

import org.jspecify.annotations.NullMarked;
