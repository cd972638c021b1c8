/** The {@code truesize.toml} that {@code check} and {@code audit} read. */
@NullMarked
package dev.truesize.config;

import org.jspecify.annotations.NullMarked;
