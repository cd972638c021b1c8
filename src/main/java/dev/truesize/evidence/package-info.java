/** The one result type that the model and every witness share, and the one comparison between them. */
@NullMarked
package dev.truesize.evidence;

import org.jspecify.annotations.NullMarked;
