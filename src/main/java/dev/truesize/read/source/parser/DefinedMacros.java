package dev.truesize.read.source.parser;

import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The macros that are defined at the end of a file. Finding out costs a process, so it waits for the first question. */
public final class DefinedMacros {

    private final Parser parser;
    private @Nullable Set<String> names;

    public DefinedMacros(Parser parser) {
        this.parser = parser;
    }

    public boolean contains(String name) {
        if (names == null) {
            names = parser.preprocess("-E", "-dM")
                    .lines()
                    .map(definition -> definition.split("[ (]", 3)[1])
                    .collect(Collectors.toSet());
        }
        return names.contains(name);
    }
}
