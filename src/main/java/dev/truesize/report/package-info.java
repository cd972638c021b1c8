/** Results as text, JSON, JUnit XML, Markdown and HTML. Nothing is decided here. */
@NullMarked
package dev.truesize.report;

import org.jspecify.annotations.NullMarked;
