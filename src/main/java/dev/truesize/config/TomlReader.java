package dev.truesize.config;

import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Takes typed values out of one TOML file, and names the line of each that is wrong. */
final class TomlReader {
    private final Path file;
    private final TomlTable root;

    TomlReader(Path file, String text) {
        this.file = file;
        TomlParseResult parsed = Toml.parse(text);
        if (parsed.hasErrors()) {
            TomlParseError error = parsed.errors().getFirst();
            throw new InputException(
                    new Location(file.toString(), error.position().line()), String.valueOf(error.getMessage()));
        }
        this.root = parsed;
    }

    TomlTable root() {
        return root;
    }

    /** A path counts from the file's own folder. */
    Path path(String text) {
        return file.resolveSibling(text);
    }

    /** The tables {@code [[key]]}, which may have only the {@code known} keys. */
    List<TomlTable> tables(String key, String... known) {
        List<TomlTable> tables = list(root, key, TomlTable.class, "a list of [[" + key + "]] tables");
        tables.forEach(table -> requireKeys(table, known));
        return tables;
    }

    String required(TomlTable table, String key, String pattern, String example) {
        return value(table, key, String.class, "a string")
                .filter(text -> text.matches(pattern))
                .orElseThrow(() -> missing(table, key, "\"" + example + "\""));
    }

    InputException missing(TomlTable table, String key, String example) {
        return refusal(
                table, table.keySet().stream().findFirst().orElse(key), "this table needs " + key + " = " + example);
    }

    List<String> strings(TomlTable table, String key) {
        return list(table, key, String.class, "a list of strings");
    }

    Map<String, String> stringTable(TomlTable table, String key) {
        Map<String, String> strings = new HashMap<>();
        value(table, key, TomlTable.class, "a table of strings")
                .ifPresent(inner -> inner.keySet()
                        .forEach(name -> strings.put(
                                name,
                                value(inner, name, String.class, "a string").orElseThrow())));
        return strings;
    }

    <T> Optional<T> value(TomlTable table, String key, Class<T> type, String expected) {
        Object value = table.get(List.of(key));
        if (value != null && !type.isInstance(value)) {
            throw refusal(table, key, key + " must be " + expected);
        }
        return Optional.ofNullable(value).map(type::cast);
    }

    /** Gives a refusal by {@code read} the line of the key. */
    <T> T at(TomlTable table, String key, Supplier<T> read) {
        try {
            return read.get();
        } catch (InputException e) {
            throw refusal(table, key, String.valueOf(e.getMessage()));
        }
    }

    void requireKeys(TomlTable table, String... known) {
        for (String key : table.keySet()) {
            if (!List.of(known).contains(key)) {
                throw refusal(
                        table,
                        key,
                        String.valueOf(InputException.unknown("key", key, List.of(known))
                                .getMessage()));
            }
        }
    }

    InputException refusal(TomlTable table, String key, String message) {
        return new InputException(locate(table, key), message);
    }

    Location locate(TomlTable table, String key) {
        TomlPosition position = table.inputPositionOf(List.of(key));
        return new Location(file.toString(), position == null ? 0 : position.line());
    }

    private <T> List<T> list(TomlTable table, String key, Class<T> type, String expected) {
        List<Object> items = value(table, key, TomlArray.class, expected)
                .map(TomlArray::toList)
                .orElse(List.of());
        if (!items.stream().allMatch(type::isInstance)) {
            throw refusal(table, key, key + " must be " + expected);
        }
        return items.stream().map(type::cast).toList();
    }
}
