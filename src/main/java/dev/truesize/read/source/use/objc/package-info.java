/** What Objective-C decides as the program runs: which method takes a message, and which class an object has. */
@NullMarked
package dev.truesize.read.source.use.objc;

import org.jspecify.annotations.NullMarked;
