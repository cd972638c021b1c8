package dev.truesize.check.struct;

import dev.truesize.check.finding.Finding;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks a Java layout, and finds the C member behind each of its members: by name, and else by offset. */
public final class LayoutMatcher {
    private static final int MIN_FOLDED = 3;

    private final CPart whole;
    private final Map<String, String> renames;
    private final Set<Finding> findings = new LinkedHashSet<>();

    /** The distance by which each misplaced member is off, in bytes. */
    private final Map<Finding, Long> shifts = new HashMap<>();

    private final LeafRules leaves;
    private int compared;

    /** How a layout may differ from C: in these names, by ending early, or as JNA's types do. */
    record Allowances(Map<String, String> renames, boolean prefix, boolean isJna) {}

    /** A Java member. {@code shift} cancels the misplacement of a group around it, which is reported once. */
    private record Site(JavaLayout layout, long offset, long shift, String path) {
        long inC() {
            return offset + shift;
        }
    }

    /** How a struct in a call differs in its bytes, errors first. Its names are judged where it is compared by itself. */
    public static List<Finding> differences(JavaLayout java, CPart whole, boolean isJna) {
        return new LayoutMatcher(java, whole, new Allowances(Map.of(), false, isJna))
                .findings().stream()
                        .filter(finding -> finding.isError() || finding.grade() == Finding.Grade.DIFFERS)
                        .sorted(Comparator.comparing(Finding::severity))
                        .toList();
    }

    LayoutMatcher(JavaLayout java, CPart whole, Allowances allowed) {
        this.whole = whole;
        this.renames = allowed.renames();
        this.leaves = new LeafRules(whole, allowed.isJna());
        Site top = new Site(java, 0, 0, "");
        if (java.isGroup()) {
            Names<CPart> names = namesIn(whole);
            members(top, names);
            reportIfNoNameMatches(java, names);
        } else {
            member(top, new Names<>());
        }
        findings.addAll(ofWhole(
                java.size(),
                java.align(),
                whole,
                allowed.prefix(),
                whole.members().stream().anyMatch(CPart::isOpenEnded) && leaves.reachedOpenEnd()));
    }

    /** Members that are all off by one distance have one cause, and from three on they are one finding. */
    List<Finding> findings() {
        Map<Long, List<Finding>> byShift = findings.stream()
                .filter(shifts::containsKey)
                .collect(Collectors.groupingBy(finding -> shifts.getOrDefault(finding, 0L)));
        List<Finding> folded = new ArrayList<>();
        Set<List<Object>> seen = new HashSet<>();
        for (Finding finding : findings) {
            List<Finding> run =
                    shifts.containsKey(finding) ? byShift.getOrDefault(shifts.get(finding), List.of()) : List.of();
            if (run.size() >= MIN_FOLDED && run.getFirst().equals(finding)) {
                folded.add(finding.adding(". So are "
                        + Words.some(
                                run.stream()
                                        .skip(1)
                                        .map(Finding::member)
                                        .map(String::valueOf)
                                        .toList(),
                                8) + ", by as much"));
            } else if (run.size() < MIN_FOLDED
                    && seen.add(
                            List.of(String.valueOf(finding.member()).replaceAll("\\[\\d+]", ""), finding.grade()))) {
                // Each element of an array repeats the faults of the first.
                folded.add(finding);
            }
        }
        return folded;
    }

    int comparedMembers() {
        return compared;
    }

    /** Compares size and alignment. Java may end early if it is a {@code prefix}, and late if C is {@code openEnded}. */
    static List<Finding> ofWhole(long size, long align, CPart whole, boolean prefix, boolean openEnded) {
        List<Finding> findings = new ArrayList<>();
        String sizes = "it has %s and C has %s".formatted(Words.count(size, "byte"), whole.size());
        if (size < whole.size() && !prefix) {
            findings.add(new Finding(null, Finding.Grade.TOO_SMALL, sizes + ", so C may write past its end")
                    .about(size, whole.size()));
        } else if (size > whole.size() && !openEnded) {
            findings.add(new Finding(null, Finding.Grade.TOO_LARGE, sizes + ", so an array of it strides wrongly")
                    .about(size, whole.size()));
        }
        long inC = whole.layouts().shapeOf(whole.type()).align();
        if (align > inC || (align < inC && !prefix)) {
            findings.add(new Finding(
                            null,
                            Finding.Grade.ALIGNMENT,
                            "it is aligned to %s and C to %s, so %s"
                                    .formatted(
                                            align,
                                            inC,
                                            align < inC
                                                    ? "memory that Java allocates may be misaligned for C"
                                                    : "Java may refuse memory that C allocates"))
                    .about(align, inC));
        }
        return findings;
    }

    private void members(Site group, Names<CPart> names) {
        Set<String> strangers = group.layout().members().stream()
                .map(LayoutMatcher::nameOf)
                .filter(name -> name != null && names.find(name).isEmpty() && !renames.containsKey(name))
                .collect(Collectors.toSet());
        for (JavaLayout.Member member : group.layout().placedAt(group.offset())) {
            String name = nameOf(member.layout());
            String path = name == null ? group.path() : group.path().isEmpty() ? name : group.path() + "." + name;
            if (member.layout().element().kind() != JavaLayout.Kind.PADDING) {
                Site site = new Site(member.layout(), member.offset(), group.shift(), path);
                if (name != null
                        && group.layout().kind() != JavaLayout.Kind.UNION
                        && strangers.contains(name)
                        && !renames.containsKey(path)) {
                    reportIfSwapped(site, name, strangers);
                    if (group.path().isEmpty() && !member.layout().element().isGroup()) {
                        reportIfNamedAfterAnother(site, name);
                    }
                }
                member(site, names);
            }
        }
    }

    /** By offset alone, two members of one type could be swapped and still agree. */
    private void reportIfNoNameMatches(JavaLayout java, Names<CPart> inC) {
        List<String> names = java.members().stream()
                .filter(JavaLayout::holdsValue)
                .map(LayoutMatcher::nameOf)
                .filter(Objects::nonNull)
                .flatMap(name -> Stream.of(name.split("\\$", -1)))
                .toList();
        if (names.size() > 1
                && renames.isEmpty()
                && findings.isEmpty()
                && names.stream().noneMatch(name -> inC.find(name).isPresent())
                && whole.within(0, whole.size()).stream()
                        .noneMatch(part -> names.stream().anyMatch(name -> Names.resembles(name, part.name())))) {
            findings.add(
                    new Finding(
                            null,
                            Finding.Grade.UNKNOWN_MEMBER,
                            "none of its members has its name in C, so they were matched by offset alone; pair them with rename in truesize.toml"));
        }
    }

    /** Where one side is flattened, names cannot be looked up. A member that lies on its sibling's name is still misplaced. */
    private void reportIfSwapped(Site site, String name, Set<String> siblings) {
        List<CPart> there = partsStartingAt(site).toList();
        if (there.stream().noneMatch(part -> part.name().equals(name))) {
            there.stream()
                    .filter(part -> siblings.contains(part.name()))
                    .findFirst()
                    .ifPresent(part -> report(
                            site,
                            part,
                            Finding.Grade.MISPLACED,
                            "Java has it at %s, where C has %s".formatted(site.offset(), part.describe())));
        }
    }

    private void member(Site site, Names<CPart> names) {
        JavaLayout java = site.layout();
        String name = nameOf(java);
        CPart named = name == null
                ? null
                : names.find(renames.getOrDefault(site.path(), renames.getOrDefault(name, name)))
                        // What newer members leave of a reserved array keeps the array's name.
                        .filter(part ->
                                java.size() == part.size() || !LeafRules.isInsideReserve(java, site.inC(), part))
                        .orElse(null);
        if (named != null && !named.bitField() && named.offset() != site.inC()) {
            shifts.put(
                    report(
                            site,
                            named,
                            Finding.Grade.MISPLACED,
                            "Java has it at %s, and C at %s".formatted(site.offset(), named.offset())),
                    named.offset() - site.inC());
        }
        if (!java.element().isGroup()) {
            compared++;
            if (name != null && isNamedRunOfBits(site, name, names)) {
                return;
            }
            LeafRules.Fault fault =
                    named != null ? leaves.byName(java, site.inC(), named) : leaves.byOffset(java, site.inC());
            if (fault != null) {
                report(site, fault.part(), fault.grade(), fault.message());
            }
            return;
        }
        CPart record = named != null ? named : recordAt(site, names);
        if (record != null) {
            nested(site, record, named != null);
        } else {
            // C has no such nesting here, so each member is on its own.
            elements(site, site.shift(), name == null && java.isGroup() ? names : new Names<>());
        }
    }

    private void elements(Site site, long shift, Names<CPart> names) {
        JavaLayout element = site.layout().element();
        for (long i = 0; i < Math.min(site.layout().elementCount(), CPart.MAX_ELEMENTS); i++) {
            members(new Site(element, site.offset() + i * element.size(), shift, site.path()), names);
        }
    }

    /** Bytes that hold exactly the bit-fields that they are named after, joined by {@code $} as generate writes them. */
    private static boolean isNamedRunOfBits(Site site, String name, Names<CPart> names) {
        List<String> members = List.of(name.split("\\$", -1));
        return site.layout().element().carrier().equals("byte")
                && names.exactly(members.getFirst())
                        .filter(first -> first.bitField() && first.offset() == site.inC())
                        .isPresent()
                && names.exactly(members.getLast())
                        .filter(last -> last.bitField()
                                && last.end() == site.inC() + site.layout().size())
                        .isPresent();
    }

    private void nested(Site site, CPart part, boolean byName) {
        JavaLayout java = site.layout();
        compared++;
        if (part.kind() == JavaLayout.Kind.POINTER && !part.isArray() && java.size() != part.size()) {
            report(site, part, Finding.Grade.WRONG_KIND, "Java has it inline, and C has a pointer: " + part.describe());
        } else if (part.isOpenEnded() ? java.element().size() != part.element().size() : java.size() != part.size()) {
            report(
                    site,
                    part,
                    Finding.Grade.WRONG_WIDTH,
                    "Java's %s has %s, and C's %s has %s"
                            .formatted(
                                    java.typeName(), Words.count(java.size(), "byte"), part.describe(), part.size()));
        }
        leaves.cover(part);
        if (part.element().isRecord() && (java.elementCount() > 0 || (byName && part.isOpenEnded()))) {
            members(
                    new Site(java.element(), site.offset(), part.offset() - site.offset(), site.path()),
                    namesIn(part.element()));
        } else if (java.size() == part.size() && !part.bitField()) {
            elements(site, part.offset() - site.offset(), new Names<>());
        }
    }

    /** The nested record, or array of them, that a group without a C name stands for. */
    private @Nullable CPart recordAt(Site site, Names<CPart> names) {
        JavaLayout java = site.layout();
        long namedHere = nameOf(java) == null && java.isGroup() ? countNamed(java, names) : 0;
        return partsStartingAt(site)
                .filter(part -> part.element().isRecord()
                        && part.isArray() != java.isGroup()
                        && part.element().size() == java.element().size())
                .map(part -> Map.entry(part, countNamed(java.element(), namesIn(part.element()))))
                .filter(match -> match.getValue() > namedHere
                        || (namedHere == 0 && match.getKey().isArray()))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    private Stream<CPart> partsStartingAt(Site site) {
        return whole.within(site.inC(), site.inC() + 1).stream().filter(part -> part.offset() == site.inC());
    }

    private static long countNamed(JavaLayout group, Names<CPart> names) {
        return group.members().stream()
                .map(LayoutMatcher::nameOf)
                .filter(name -> name != null && names.find(name).isPresent())
                .count();
    }

    /** A record's members, and those one level down under the names that flattening gives them. */
    private static Names<CPart> namesIn(CPart record) {
        Names<CPart> names = new Names<>();
        int prefix = record.path().isEmpty() ? 0 : record.path().length() + 1;
        List<CPart> members = record.members();
        Stream.concat(members.stream(), members.stream().flatMap(member -> member.members().stream()))
                .forEach(part -> names.add(part.path().substring(prefix), part));
        return names;
    }

    /** jextract makes up names for anonymous members. */
    static @Nullable String nameOf(JavaLayout layout) {
        return layout.name() == null || layout.name().startsWith("$anon$") ? null : layout.name();
    }

    private Finding report(Site site, @Nullable CPart part, Finding.Grade grade, String message) {
        Finding finding = new Finding(
                        nameOf(site.layout()) != null
                                ? site.path()
                                : part != null ? part.path() : "at " + site.offset(),
                        grade,
                        message)
                .about(site.layout().typeName(), site.offset(), site.layout().size());
        if (part != null) {
            finding = finding.about(part.typeName(), part.offset(), part.size());
        }
        findings.add(finding);
        return finding;
    }

    /** {@code mSecond} is probably {@code second}, so it should not lie on {@code first}. */
    private void reportIfNamedAfterAnother(Site site, String name) {
        List<CPart> there = partsStartingAt(site).toList();
        if (!there.isEmpty() && there.stream().noneMatch(part -> Names.resembles(name, part.name()))) {
            List<CPart> meant = whole.members().stream()
                    .filter(part -> Names.resembles(name, part.name()))
                    .toList();
            if (meant.size() == 1
                    && meant.getFirst().offset() != site.inC()
                    && !meant.getFirst().bitField()) {
                report(
                        site,
                        null,
                        Finding.Grade.SWAPPED,
                        "Java has it at %s, where C has %s; by its name it is %s, at %s"
                                .formatted(
                                        site.offset(),
                                        there.getFirst().describe(),
                                        meant.getFirst().name(),
                                        meant.getFirst().offset()));
            }
        }
    }
}
