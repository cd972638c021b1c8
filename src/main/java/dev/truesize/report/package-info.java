/** What all output shares: tables, style, JSON and JUnit XML. Nothing is decided here. */
@NullMarked
package dev.truesize.report;

import org.jspecify.annotations.NullMarked;
