/** Follows an audit's advice in the user's own text. */
@NullMarked
package dev.truesize.audit.fix;

import org.jspecify.annotations.NullMarked;
