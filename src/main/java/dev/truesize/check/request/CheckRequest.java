package dev.truesize.check.request;

import dev.truesize.check.baseline.Baseline;
import dev.truesize.check.finding.Subject;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Which Java to hold against which C.
 *
 * @param classPath jars and class folders; an entry that ends in {@code *} stands for the jars of its folder
 * @param only what to compare, each of which must then be compared; empty for all that there is
 * @param baseline findings that do not fail, and what has to be compared still
 * @param acceptsAll whether every finding and omission counts as known, as when a baseline is written
 * @param strict whether anything that is not compared, and that the baseline does not know, makes the run incomplete
 */
public record CheckRequest(
        List<Scope> scopes,
        List<Path> classPath,
        Rules rules,
        Set<Subject> only,
        Baseline baseline,
        boolean acceptsAll,
        boolean strict) {
    public CheckRequest {
        scopes = List.copyOf(scopes);
        classPath = List.copyOf(classPath);
        only = Set.copyOf(only);
    }

    public boolean compares(Subject subject) {
        return only.isEmpty() ? rules.discover() || subject == Subject.LAYOUT : only.contains(subject);
    }
}
