package dev.truesize.check;

import dev.truesize.read.ReadRequest;
import dev.truesize.target.Target;
import java.nio.file.Path;
import java.util.List;

/**
 * Which Java to hold against which C.
 *
 * @param classPath jars and class folders; an entry that ends in {@code *} stands for the jars of its folder
 * @param targets empty for the host
 * @param discover whether to pair the layouts that no pair names, by their own names
 * @param ignoredLayouts globs for layouts to leave alone
 * @param strict whether anything that is not compared makes the run incomplete
 */
public record CheckRequest(
        ReadRequest headers,
        List<Path> classPath,
        List<Target> targets,
        List<Pair> pairs,
        boolean discover,
        List<String> ignoredLayouts,
        boolean strict) {
    public CheckRequest {
        classPath = List.copyOf(classPath);
        targets = List.copyOf(targets);
        pairs = List.copyOf(pairs);
        ignoredLayouts = List.copyOf(ignoredLayouts);
    }
}
