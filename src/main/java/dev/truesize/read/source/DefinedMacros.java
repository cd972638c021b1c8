package dev.truesize.read.source;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The macros that are defined at the end of a file. Finding out costs a process, so it waits for the first question. */
final class DefinedMacros {
    private static final Pattern DEFINITION = Pattern.compile("(?m)^#define (\\w+)");

    private final Parser parser;
    private @Nullable Set<String> names;

    DefinedMacros(Parser parser) {
        this.parser = parser;
    }

    boolean contains(String name) {
        if (names == null) {
            names = DEFINITION
                    .matcher(parser.preprocess("-E", "-dM"))
                    .results()
                    .map(found -> found.group(1))
                    .collect(Collectors.toSet());
        }
        return names.contains(name);
    }
}
