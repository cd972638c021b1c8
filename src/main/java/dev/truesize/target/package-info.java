/** Targets as data: everything that the layout rules and the tools need to know of a platform. */
@NullMarked
package dev.truesize.target;

import org.jspecify.annotations.NullMarked;
