/** The HTML page. */
@NullMarked
package dev.truesize.report.html;

import org.jspecify.annotations.NullMarked;
