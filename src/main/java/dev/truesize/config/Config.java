package dev.truesize.config;

import dev.truesize.audit.gate.Budget;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.finding.Severities;
import dev.truesize.check.request.ClassPatterns;
import dev.truesize.check.request.OffsetClasses;
import dev.truesize.check.request.Pair;
import dev.truesize.check.request.Rules;
import dev.truesize.check.request.Scope;
import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlTable;

/** A {@code truesize.toml}. docs/formats.md describes it. */
public final class Config {
    private static final int VERSION = 1;
    private static final Path USUAL = Path.of("truesize.toml");

    private final TomlReader toml;
    private final TomlTable root;

    private Config(Path file, String text) {
        this.toml = new TomlReader(file, text);
        this.root = toml.root();
        if (toml.value(root, "version", Long.class, "a number").orElse(1L) != VERSION) {
            throw toml.refusal(
                    root, "version", "this truesize reads version " + VERSION + " only; use a newer truesize");
        }
        toml.requireKeys(
                root,
                "version",
                "headers",
                "classpath",
                "targets",
                "compiler",
                "flags",
                "sysroot",
                "ignore",
                "baseline",
                "scope",
                "layout",
                "callback",
                "offsets",
                "severity",
                "budget",
                "pinned");
    }

    /** The named file; else {@code truesize.toml} in the current folder; else an empty one. */
    public static Config read(@Nullable Path named) {
        Path file = Objects.requireNonNullElse(named, USUAL);
        return new Config(file, named != null || Files.exists(file) ? UserFiles.text(file) : "");
    }

    public List<Path> headers() {
        return paths(root, "headers");
    }

    public List<Path> classPath() {
        return paths(root, "classpath");
    }

    public List<Target> targets() {
        return targets(root);
    }

    /** Null if it names none. */
    public Compiler.@Nullable Family compiler() {
        return toml.value(root, "compiler", String.class, "a string")
                .map(name -> toml.at(root, "compiler", () -> Compiler.Family.named(name)))
                .orElse(null);
    }

    public List<String> flags() {
        return flags(root);
    }

    public Map<Target, Path> sysroots() {
        return sysroots(root);
    }

    /** The file of the findings that {@code check} knows of. */
    public Optional<Path> baseline() {
        return toml.value(root, "baseline", String.class, "a string").map(toml::path);
    }

    /** Globs for the types that must keep their order. */
    public List<String> pinned() {
        return toml.strings(root, "pinned");
    }

    /**
     * Each {@code [[scope]]}, and then {@code rest}, from which a scope takes what it does not say. With {@code onlyThose},
     * a scope keeps only the targets that {@code rest} has.
     */
    public List<Scope> scopes(Scope rest, boolean onlyThose) {
        List<Scope> scopes = new ArrayList<>();
        for (TomlTable table : toml.tables("scope", "classes", "targets", "headers", "flags", "sysroot")) {
            ReadRequest usual = rest.headers();
            List<Path> headers = paths(table, "headers");
            if (headers.isEmpty() && usual.isEmpty()) {
                throw toml.missing(table, "headers", "[\"api.h\"]");
            }
            List<Target> targets = targets(table);
            if (targets.isEmpty() && rest.targets().isEmpty()) {
                throw toml.missing(table, "targets", "[\"x86_64-linux\"]");
            }
            Map<Target, Path> sysroots = new HashMap<>(rest.sysroots());
            sysroots.putAll(sysroots(table));
            scopes.add(new Scope(
                    classes(table),
                    usual.withInputs(headers.isEmpty() ? usual.inputs() : Input.of(headers))
                            .withFlags(Stream.concat(usual.flags().stream(), flags(table).stream())
                                    .toList()),
                    targets.isEmpty()
                            ? rest.targets()
                            : targets.stream()
                                    .filter(target ->
                                            !onlyThose || rest.targets().contains(target))
                                    .toList(),
                    sysroots));
        }
        scopes.add(rest);
        return scopes;
    }

    public Rules rules() {
        List<OffsetClasses> offsets = toml.tables("offsets", "classes", "size", "alignment", "member").stream()
                .map(table -> new OffsetClasses(
                        classes(table),
                        toml.required(table, "size", ".+", "SIZE"),
                        toml.value(table, "alignment", String.class, "a string").orElse(null),
                        toml.required(table, "member", "[^*]*\\*[^*]*", "*_OFFSET")))
                .toList();
        return new Rules(
                toml.tables("layout", "java", "c", "targets", "rename", "ignore", "prefix").stream()
                        .map(this::pair)
                        .toList(),
                toml.tables("callback", "java", "c", "targets").stream()
                        .map(this::pair)
                        .toList(),
                offsets,
                true,
                toml.strings(root, "ignore"),
                severities());
    }

    private Severities severities() {
        Map<Finding.Grade, Finding.Severity> byGrade = new HashMap<>();
        toml.value(root, "severity", TomlTable.class, "a table of strings")
                .ifPresent(table -> toml.stringTable(root, "severity")
                        .forEach((kind, severity) -> byGrade.put(
                                toml.at(table, kind, () -> Severities.gradeNamed(kind)),
                                toml.at(table, kind, () -> Finding.Severity.named(severity)))));
        return new Severities(byGrade);
    }

    public List<Budget> budgets() {
        return toml.value(root, "budget", TomlTable.class, "a table for each type").stream()
                .flatMap(types -> types.keySet().stream().sorted().map(type -> {
                    TomlTable limits = toml.value(types, type, TomlTable.class, "a table with size or block")
                            .orElseThrow();
                    toml.requireKeys(limits, "size", "block");
                    if (limits.isEmpty()) {
                        throw toml.refusal(types, type, "this budget needs a size or a block");
                    }
                    return new Budget(
                            type,
                            toml.value(limits, "size", Long.class, "a number of bytes")
                                    .orElse(null),
                            toml.value(limits, "block", Long.class, "a number of bytes")
                                    .orElse(null),
                            toml.locate(types, type));
                }))
                .toList();
    }

    private Pair pair(TomlTable table) {
        return new Pair(
                toml.required(table, "java", ".+", "CLASS#MEMBER"),
                toml.required(table, "c", ".+", "struct NAME"),
                targets(table),
                toml.stringTable(table, "rename"),
                toml.strings(table, "ignore"),
                toml.value(table, "prefix", Boolean.class, "true or false").orElse(false));
    }

    private ClassPatterns classes(TomlTable table) {
        List<String> patterns = toml.strings(table, "classes");
        if (patterns.isEmpty()) {
            throw toml.missing(table, "classes", "[\"com.example.linux\"]");
        }
        return new ClassPatterns(patterns);
    }

    private List<Path> paths(TomlTable table, String key) {
        return toml.strings(table, key).stream().map(toml::path).toList();
    }

    private List<Target> targets(TomlTable table) {
        List<String> names = toml.strings(table, "targets");
        return toml.at(
                table,
                "targets",
                () -> names.stream().map(Targets::named).distinct().toList());
    }

    private List<String> flags(TomlTable table) {
        List<String> flags = new ArrayList<>();
        for (String flag : toml.strings(table, "flags")) {
            boolean isFolder = !flags.isEmpty()
                    && List.of("-I", "-isystem", "-iquote", "-idirafter").contains(flags.getLast());
            flags.add(
                    isFolder
                            ? toml.path(flag).toString()
                            : flag.matches("-I.+") ? "-I" + toml.path(flag.substring(2)) : flag);
        }
        return flags;
    }

    /** One folder for all targets, or a table with one for each. */
    private Map<Target, Path> sysroots(TomlTable table) {
        Map<Target, Path> folders = new HashMap<>();
        if (table.get("sysroot") instanceof String folder) {
            Targets.ALL.forEach(target -> folders.put(target, toml.path(folder)));
        } else {
            toml.stringTable(table, "sysroot")
                    .forEach((name, folder) ->
                            folders.put(toml.at(table, "sysroot", () -> Targets.named(name)), toml.path(folder)));
        }
        return folders;
    }
}
