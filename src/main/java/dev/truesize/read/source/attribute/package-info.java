/** What the source asks of a layout with attributes and pragmas, in all languages. */
@NullMarked
package dev.truesize.read.source.attribute;

import org.jspecify.annotations.NullMarked;
