/** All that an input declares, what was asked for, and what could not be read. */
@NullMarked
package dev.truesize.model.declared;

import org.jspecify.annotations.NullMarked;
