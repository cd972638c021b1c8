/** What a project does with its types, as facts that can be gathered from each file and judged together. */
@NullMarked
package dev.truesize.model.use;

import org.jspecify.annotations.NullMarked;
