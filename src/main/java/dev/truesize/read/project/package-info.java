/** Which files a folder or a compilation database stands for, and with which flags. */
@NullMarked
package dev.truesize.read.project;

import org.jspecify.annotations.NullMarked;
