/** What witnesses are asked. */
@NullMarked
package dev.truesize.witness.question;

import org.jspecify.annotations.NullMarked;
