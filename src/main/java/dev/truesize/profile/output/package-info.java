/** A profile as text, JSON and HTML. */
@NullMarked
package dev.truesize.profile.output;

import org.jspecify.annotations.NullMarked;
