/** The one way from paths and options to declarations. The packages below it are its own. */
@NullMarked
package dev.truesize.read;

import org.jspecify.annotations.NullMarked;
