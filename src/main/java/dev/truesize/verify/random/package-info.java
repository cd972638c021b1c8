/** Generated declarations that exercise every layout rule. */
@NullMarked
package dev.truesize.verify.random;

import org.jspecify.annotations.NullMarked;
