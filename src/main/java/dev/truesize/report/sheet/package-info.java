/** One type as rows and sentences, ready to print in any form. */
@NullMarked
package dev.truesize.report.sheet;

import org.jspecify.annotations.NullMarked;
