/** Programs that the build runs, to make the manual pages and the start-up cache. */
@NullMarked
package dev.truesize.cli.packaging;

import org.jspecify.annotations.NullMarked;
