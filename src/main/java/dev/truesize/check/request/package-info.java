/** Which Java to hold against which C, and what the user says about the bindings. */
@NullMarked
package dev.truesize.check.request;

import org.jspecify.annotations.NullMarked;
