/** What this machine can prove, and how to get the rest. */
@NullMarked
package dev.truesize.doctor;

import org.jspecify.annotations.NullMarked;
