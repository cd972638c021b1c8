/** Better orders of members, and what they save. */
@NullMarked
package dev.truesize.audit.advice;

import org.jspecify.annotations.NullMarked;
