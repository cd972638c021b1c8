/** From a declaration and a target to a layout, with the rule behind each offset. */
@NullMarked
package dev.truesize.layout;

import org.jspecify.annotations.NullMarked;
