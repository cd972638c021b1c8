package dev.truesize.check;

import dev.truesize.layout.Layouts;
import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Selection;
import dev.truesize.read.jvm.LoadedLayouts;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Pairs the layouts of a class path with C types, and compares them on every target.
 *
 * @param discover whether to pair the layouts that no pair names, by their own names
 * @param ignoredLayouts globs for layouts to leave alone
 */
public record BindingChecker(List<Pair> pairs, boolean discover, List<String> ignoredLayouts) {
    private static final Pattern LAYOUT_WORD =
            Pattern.compile("(?i)[_$]*(?:memory_?|struct_?)?layout[_$]*|[_$]*struct$");

    public BindingChecker {
        pairs = List.copyOf(pairs);
        ignoredLayouts = List.copyOf(ignoredLayouts);
    }

    /** Both sides on one target. */
    public record Sides(Target target, Declarations c, LoadedLayouts java) {}

    public CheckResult check(List<Sides> targets) {
        Set<String> sources = targets.stream()
                .flatMap(sides -> sides.java().entries().stream())
                .map(LoadedLayouts.Entry::source)
                .collect(Collectors.toCollection(TreeSet::new));
        List<LayoutCheck> checks = new ArrayList<>();
        Set<String> typeNames = new TreeSet<>();
        Set<String> notes = new LinkedHashSet<>();
        for (Sides sides : targets) {
            Names<NamedRecord> types = new Names<>();
            sides.c().records().forEach(record -> record.names().forEach(name -> types.add(name, record)));
            typeNames.addAll(types.all());
            Layouts layouts = new Layouts(sides.target());
            sides.java().entries().stream()
                    .filter(entry -> ignoredLayouts.stream().noneMatch(glob -> matches(glob, entry.source())))
                    .forEach(entry -> checks.addAll(check(entry, sides, types, layouts)));
            sides.java().troubles().forEach(trouble -> notes.add("on " + sides.target() + ", " + trouble));
        }
        for (Pair pair : pairs) {
            if (sources.stream().noneMatch(source -> LoadedLayouts.isMeantBy(source, pair.source()))) {
                throw InputException.unknown(
                        "static layout field or method",
                        pair.source(),
                        Stream.concat(sources.stream(), targets.getFirst().java().unread().stream())
                                .map(source ->
                                        pair.source().contains(".") ? source : source.replaceFirst("[^#]*\\.", ""))
                                .toList());
            }
            if (!typeNames.contains(pair.cType()) && targets.stream().anyMatch(sides -> pair.holdsOn(sides.target()))) {
                throw InputException.unknown("type", pair.cType(), typeNames);
            }
        }
        ignoredLayouts.stream()
                .filter(glob -> discover && sources.stream().noneMatch(source -> matches(glob, source)))
                .forEach(glob -> notes.add("the ignore '" + glob + "' no longer matches any layout"));
        Set<String> paired = checks.stream().map(LayoutCheck::source).collect(Collectors.toSet());
        List<String> unpaired = sources.stream()
                .filter(source -> !paired.contains(source)
                        && pairsFor(source).isEmpty()
                        && ignoredLayouts.stream().noneMatch(glob -> matches(glob, source)))
                .toList();
        return new CheckResult(withIgnoresApplied(checks), unpaired, List.copyOf(notes));
    }

    private List<LayoutCheck> check(LoadedLayouts.Entry entry, Sides sides, Names<NamedRecord> types, Layouts layouts) {
        List<Pair> stated = pairsFor(entry.source());
        Stream<Pair> wanted = stated.isEmpty()
                ? guess(entry, sides.java(), types).map(record -> Pair.of(entry.source(), record.name())).stream()
                : stated.stream().filter(pair -> pair.holdsOn(sides.target()));
        return wanted.map(pair -> {
                    NamedRecord record = types.exactly(pair.cType()).orElse(null);
                    if (entry.refused()) {
                        return LayoutCheck.invalid(
                                sides.target(),
                                entry.source(),
                                pair.cType(),
                                "the JDK refuses to build it, or another layout of its class; is padding missing? ("
                                        + entry.obstacle() + ")");
                    }
                    if (entry.layout() == null || entry.obstacle() != null || record == null) {
                        return LayoutCheck.notChecked(
                                sides.target(),
                                entry.source(),
                                pair.cType(),
                                Objects.requireNonNullElse(
                                        entry.obstacle(), "the headers define no " + pair.cType() + " on this target"));
                    }
                    return LayoutCheck.compare(
                            entry.layout(),
                            record,
                            layouts,
                            new Pair(
                                    entry.source(),
                                    pair.cType(),
                                    pair.targets(),
                                    pair.renames(),
                                    pair.ignored(),
                                    pair.prefix()));
                })
                .toList();
    }

    private List<Pair> pairsFor(String source) {
        return pairs.stream()
                .filter(pair -> LoadedLayouts.isMeantBy(source, pair.source()))
                .toList();
    }

    /** The class's name counts only where it can mean just one layout. */
    private static Optional<NamedRecord> guess(LoadedLayouts.Entry entry, LoadedLayouts all, Names<NamedRecord> types) {
        String owner = entry.source().substring(0, entry.source().indexOf('#'));
        String member = entry.source().substring(owner.length() + 1);
        String bareMember = LAYOUT_WORD.matcher(member).replaceAll("");
        String simpleName = owner.replaceFirst(".*[.$](?=.)", "");
        boolean speaksForClass = bareMember.isEmpty()
                || all.entries().stream()
                                .filter(other -> other.source().startsWith(owner + "#"))
                                .count()
                        == 1;
        return Stream.of(
                        entry.layout() == null
                                ? ""
                                : Objects.toString(entry.layout().name(), ""),
                        bareMember,
                        speaksForClass ? simpleName : "",
                        speaksForClass ? LAYOUT_WORD.matcher(simpleName).replaceAll("") : "")
                .filter(name -> !name.isEmpty())
                .flatMap(name -> types.find(name).or(() -> types.find(name + "_t")).stream())
                .findFirst();
    }

    /** An ignore may be needed on one target only, so it is stale only if it matches on none. */
    private List<LayoutCheck> withIgnoresApplied(List<LayoutCheck> checks) {
        Set<String> used = new HashSet<>();
        checks.forEach(
                check -> check.findings().forEach(finding -> used.add(check.source() + " " + ignoreKey(finding))));
        return checks.stream()
                .map(check -> {
                    List<String> ignored = pairsFor(check.source()).stream()
                            .filter(pair -> pair.holdsOn(check.target()))
                            .flatMap(pair -> pair.ignored().stream())
                            .toList();
                    Stream<Finding> stale = ignored.stream()
                            .filter(key -> check.wasCompared() && used.add(check.source() + " " + key))
                            .map(key -> new Finding(
                                    key,
                                    Finding.Grade.UNUSED_IGNORE,
                                    "this ignore no longer matches any finding; remove it"));
                    return check.withFindings(Stream.concat(
                                    check.findings().stream().filter(finding -> !ignored.contains(ignoreKey(finding))),
                                    stale)
                            .toList());
                })
                .toList();
    }

    private static String ignoreKey(Finding finding) {
        return switch (finding.grade()) {
            case TOO_SMALL, TOO_LARGE -> "size";
            case ALIGNMENT -> "alignment";
            default -> Objects.toString(finding.member(), "");
        };
    }

    private static boolean matches(String glob, String source) {
        return new Selection(List.of(glob), false).takes(List.of(source), false);
    }
}
