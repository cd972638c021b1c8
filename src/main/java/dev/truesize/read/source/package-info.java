/** Source to model. libclang only parses here: it is never asked where a member lies. */
@NullMarked
package dev.truesize.read.source;

import org.jspecify.annotations.NullMarked;
