package dev.truesize.check.request;

import dev.truesize.input.ReadRequest;
import dev.truesize.target.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some classes, and the C that they are held against.
 *
 * @param classes null for all that no other scope covers
 * @param targets empty for the host
 */
public record Scope(
        @Nullable ClassPatterns classes, ReadRequest headers, List<Target> targets, Map<Target, Path> sysroots) {
    public Scope {
        targets = List.copyOf(targets);
        sysroots = Map.copyOf(sysroots);
    }
}
