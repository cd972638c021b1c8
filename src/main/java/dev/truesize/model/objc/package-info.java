/** Objective-C classes as they are declared. */
@NullMarked
package dev.truesize.model.objc;

import org.jspecify.annotations.NullMarked;
