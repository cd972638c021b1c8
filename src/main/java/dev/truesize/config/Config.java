package dev.truesize.config;

import dev.truesize.audit.gate.Budget;
import dev.truesize.check.Pair;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** A {@code truesize.toml}. docs/formats.md describes it. Its paths count from its own folder. */
public final class Config {
    private static final int VERSION = 1;
    private static final Path USUAL = Path.of("truesize.toml");

    private final Path file;
    private final TomlTable root;

    private Config(Path file, String text) {
        this.file = file;
        TomlParseResult parsed = Toml.parse(text);
        if (parsed.hasErrors()) {
            TomlParseError error = parsed.errors().getFirst();
            throw new InputException(
                    new Location(file.toString(), error.position().line()), String.valueOf(error.getMessage()));
        }
        this.root = parsed;
        if (value(root, "version", Long.class, "a number").orElse(1L) != VERSION) {
            throw refusal(root, "version", "this truesize reads version " + VERSION + " only; use a newer truesize");
        }
        requireKeys(root, "version", "headers", "classpath", "targets", "flags", "ignore", "layout", "budget");
    }

    /** The named file; else {@code truesize.toml} in the current folder; else an empty one. */
    public static Config read(@Nullable Path named) {
        Path file = Objects.requireNonNullElse(named, USUAL);
        return new Config(file, named != null || Files.exists(file) ? UserFiles.text(file) : "");
    }

    public List<Path> headers() {
        return strings(root, "headers").stream().map(file::resolveSibling).toList();
    }

    public List<Path> classPath() {
        return strings(root, "classpath").stream().map(file::resolveSibling).toList();
    }

    public List<Target> targets() {
        return targets(root);
    }

    public List<String> ignoredLayouts() {
        return strings(root, "ignore");
    }

    public List<String> flags() {
        List<String> flags = new ArrayList<>();
        for (String flag : strings(root, "flags")) {
            boolean isFolder = !flags.isEmpty()
                    && List.of("-I", "-isystem", "-iquote", "-idirafter").contains(flags.getLast());
            flags.add(
                    isFolder
                            ? file.resolveSibling(flag).toString()
                            : flag.matches("-I.+") ? "-I" + file.resolveSibling(flag.substring(2)) : flag);
        }
        return flags;
    }

    public List<Pair> pairs() {
        return list(root, "layout", TomlTable.class, "a list of [[layout]] tables").stream()
                .map(table -> {
                    requireKeys(table, "java", "c", "targets", "rename", "ignore", "prefix");
                    Map<String, String> renames = new HashMap<>();
                    value(table, "rename", TomlTable.class, "a table of names")
                            .ifPresent(names -> names.keySet()
                                    .forEach(key -> renames.put(
                                            key,
                                            value(names, key, String.class, "a string")
                                                    .orElseThrow())));
                    return new Pair(
                            required(table, "java", ".+#.+", "CLASS#MEMBER"),
                            required(table, "c", ".+", "struct NAME"),
                            targets(table),
                            renames,
                            strings(table, "ignore"),
                            value(table, "prefix", Boolean.class, "true or false")
                                    .orElse(false));
                })
                .toList();
    }

    public List<Budget> budgets() {
        return value(root, "budget", TomlTable.class, "a table for each type").stream()
                .flatMap(types -> types.keySet().stream().sorted().map(type -> {
                    TomlTable limits = value(types, type, TomlTable.class, "a table with size or block")
                            .orElseThrow();
                    requireKeys(limits, "size", "block");
                    if (limits.isEmpty()) {
                        throw refusal(types, type, "this budget needs a size or a block");
                    }
                    return new Budget(
                            type,
                            value(limits, "size", Long.class, "a number of bytes")
                                    .orElse(null),
                            value(limits, "block", Long.class, "a number of bytes")
                                    .orElse(null),
                            locate(types, type));
                }))
                .toList();
    }

    private List<Target> targets(TomlTable table) {
        List<String> names = strings(table, "targets");
        try {
            return names.stream().map(Targets::named).distinct().toList();
        } catch (InputException e) {
            throw refusal(table, "targets", String.valueOf(e.getMessage()));
        }
    }

    private String required(TomlTable table, String key, String pattern, String example) {
        return value(table, key, String.class, "a string")
                .filter(text -> text.matches(pattern))
                .orElseThrow(() -> refusal(
                        table,
                        table.keySet().stream().findFirst().orElse(key),
                        "this [[layout]] needs " + key + " = \"" + example + "\""));
    }

    private List<String> strings(TomlTable table, String key) {
        return list(table, key, String.class, "a list of strings");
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

    private <T> Optional<T> value(TomlTable table, String key, Class<T> type, String expected) {
        Object value = table.get(List.of(key));
        if (value != null && !type.isInstance(value)) {
            throw refusal(table, key, key + " must be " + expected);
        }
        return Optional.ofNullable(value).map(type::cast);
    }

    private void requireKeys(TomlTable table, String... known) {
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

    private InputException refusal(TomlTable table, String key, String message) {
        return new InputException(locate(table, key), message);
    }

    private Location locate(TomlTable table, String key) {
        TomlPosition position = table.inputPositionOf(List.of(key));
        return new Location(file.toString(), position == null ? 0 : position.line());
    }
}
