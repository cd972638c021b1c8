/** Better orders of members, and what they save. */
@NullMarked
package dev.truesize.advice;

import org.jspecify.annotations.NullMarked;
