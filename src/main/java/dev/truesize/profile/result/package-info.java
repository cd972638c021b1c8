/** What a profile says, and its saved form. */
@NullMarked
package dev.truesize.profile.result;

import org.jspecify.annotations.NullMarked;
