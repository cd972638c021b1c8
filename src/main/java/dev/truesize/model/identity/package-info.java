/** What makes two declarations the same, and the merging of those that are. */
@NullMarked
package dev.truesize.model.identity;

import org.jspecify.annotations.NullMarked;
