package dev.truesize.audit.gate;

import dev.truesize.model.Location;
import org.jspecify.annotations.Nullable;

/**
 * The most that some types may take.
 *
 * @param types a name or glob
 * @param size the limit on {@code sizeof} or the instance size; null for none
 * @param block the limit on the block; null for none
 */
public record Budget(
        String types, @Nullable Long size, @Nullable Long block, Location location) {}
