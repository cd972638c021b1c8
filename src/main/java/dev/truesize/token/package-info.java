/** Source text as clang lexes it, for what its syntax tree lacks: directives, comments, and code that does not parse. */
@NullMarked
package dev.truesize.token;

import org.jspecify.annotations.NullMarked;
