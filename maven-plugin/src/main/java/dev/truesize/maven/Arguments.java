package dev.truesize.maven;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of one command. Each is one word with its value, so that no value is taken for an option. */
final class Arguments {
    private final List<String> words = new ArrayList<>();

    Arguments option(String name, @Nullable Object value) {
        if (value != null) {
            words.add(name + "=" + value);
        }
        return this;
    }

    Arguments each(String name, List<?> values) {
        values.forEach(value -> option(name, value));
        return this;
    }

    Arguments flag(String name, boolean set) {
        if (set) {
            words.add(name);
        }
        return this;
    }

    List<String> words() {
        return List.copyOf(words);
    }
}
