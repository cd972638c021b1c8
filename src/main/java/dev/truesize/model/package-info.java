/** Declarations as immutable values. Nothing here knows a size: that takes a target. */
@NullMarked
package dev.truesize.model;

import org.jspecify.annotations.NullMarked;
