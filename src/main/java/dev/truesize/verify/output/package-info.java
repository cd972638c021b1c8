/** A verification as text, JSON, JUnit XML, Markdown and HTML. */
@NullMarked
package dev.truesize.verify.output;

import org.jspecify.annotations.NullMarked;
