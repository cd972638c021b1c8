/** How the code uses each type, and whether that depends on the order of its members. */
@NullMarked
package dev.truesize.read.source.use;

import org.jspecify.annotations.NullMarked;
