/** Changes that only clang sees, which make an incomplete file parse. */
@NullMarked
package dev.truesize.read.source.repair;

import org.jspecify.annotations.NullMarked;
