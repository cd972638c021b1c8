package dev.truesize.check.request;

import dev.truesize.model.declared.Selection;
import java.util.List;

/** Packages and classes, with all that is inside them, or globs for the names of classes. */
public record ClassPatterns(List<String> patterns) {
    static final ClassPatterns NONE = new ClassPatterns(List.of());

    public ClassPatterns {
        patterns = List.copyOf(patterns);
    }

    public boolean cover(String className) {
        return patterns.stream().anyMatch(pattern -> covers(pattern, className));
    }

    public static boolean covers(String pattern, String className) {
        String plain = pattern.replace('$', '.');
        return new Selection(List.of(plain, plain + ".*"), false).takes(List.of(className.replace('$', '.')), false);
    }
}
