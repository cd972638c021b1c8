/** Decides, from all that a project does with a type, whether its members can be reordered. */
@NullMarked
package dev.truesize.audit.safety;

import org.jspecify.annotations.NullMarked;
