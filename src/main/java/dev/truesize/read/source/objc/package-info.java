/** Objective-C classes. */
@NullMarked
package dev.truesize.read.source.objc;

import org.jspecify.annotations.NullMarked;
