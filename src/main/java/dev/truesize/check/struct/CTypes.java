package dev.truesize.check.struct;

import dev.truesize.binding.SourceName;
import dev.truesize.input.MissingName;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.PlainData;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Symbols;
import dev.truesize.model.declared.Unread;
import dev.truesize.model.identity.RecordIndex;
import dev.truesize.read.Reading;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The C side on one target, with the compiler's figures wherever the model does not reproduce them. */
public final class CTypes {
    /** The macro that makes Windows' headers take a name for its variant of wide characters. */
    public static final String UNICODE = "UNICODE";

    private static final Pattern LAYOUT_WORD =
            Pattern.compile("(?i)[_$]*(?:memory_?|struct_?)?layout[_$]*|[_$]*struct$");

    private static final double MIN_LIKENESS = 0.5;

    private final Declarations declarations;
    private final Map<String, Set<String>> withMember = new HashMap<>();
    private final Map<String, Integer> memberCounts = new HashMap<>();
    private final Layouts layouts;
    private final RecordIndex index;
    private final Names<NamedRecord> looseNames = new Names<>();
    private final Map<String, String> whyUnread = new HashMap<>();
    private final boolean definesUnicode;
    private final Set<MissingName> missing = new HashSet<>();

    public CTypes(Reading reading) {
        this.layouts = new Layouts(reading.abi());
        this.declarations = PlainData.of(reading.checkedBy(layouts), layouts);
        this.definesUnicode = reading.target().os().isWindows()
                && declarations.symbols().constants().stream()
                        .anyMatch(constant -> constant.name().equals(UNICODE));
        this.index = new RecordIndex(declarations.records());
        for (NamedRecord record : declarations.records()) {
            record.names()
                    .forEach(name ->
                            looseNames.add(name, index.find(record.name()).getFirst()));
        }
        for (Unread unread : declarations.unread()) {
            if (unread instanceof Unread.Type type) {
                type.names().forEach(name -> whyUnread.put(name, type.reason()));
            }
        }
    }

    public Layouts layouts() {
        return layouts;
    }

    /** Remembers a name that a binding uses and these headers lack, so that other headers can be searched for it. */
    public void noteMissing(MissingName.Kind kind, String name) {
        missing.add(new MissingName(kind, name));
    }

    public Set<MissingName> missing() {
        return Set.copyOf(missing);
    }

    boolean definesUnicode() {
        return definesUnicode;
    }

    /** Each different definition that the headers have for a name. */
    public List<NamedRecord> definitions(String name) {
        return index.find(name);
    }

    public String whyMissing(String name) {
        return whyUnread.containsKey(name)
                ? name + " could not be read: " + whyUnread.get(name)
                : "the headers define no " + name + " on this target";
    }

    public Stream<String> names() {
        return Stream.concat(index.names().stream(), whyUnread.keySet().stream());
    }

    /** The type that a layout is named after. The class's name counts only where it can mean just one layout. */
    Optional<String> guess(String source, @Nullable String layoutName, boolean isOnlyOfClass) {
        String bareMember = LAYOUT_WORD.matcher(SourceName.member(source)).replaceAll("");
        String simpleName = SourceName.simpleName(source);
        boolean speaksForClass = !isPart(source) && (bareMember.isEmpty() || isOnlyOfClass);
        List<String> names = Stream.of(
                        Objects.toString(layoutName, ""),
                        bareMember,
                        speaksForClass ? simpleName : "",
                        speaksForClass ? LAYOUT_WORD.matcher(simpleName).replaceAll("") : "")
                .filter(name -> !name.isEmpty())
                .flatMap(name ->
                        definesUnicode ? Stream.of(name, name + "_t", name + "W") : Stream.of(name, name + "_t"))
                .toList();
        Optional<String> type =
                names.stream().flatMap(name -> meantBy(name).stream()).findFirst();
        if (type.isEmpty()) {
            for (String name : names) {
                noteMissing(MissingName.Kind.TYPE, name);
                noteMissing(MissingName.Kind.TYPE, name.toLowerCase(Locale.ROOT));
            }
        }
        return type;
    }

    /** A class inside its namesake, such as {@code VARIANT._VARIANT}, is only a part of that type. */
    static boolean isPart(String source) {
        String simpleName = SourceName.simpleName(source);
        return simpleName.startsWith("_")
                && SourceName.owner(source).contains(simpleName.replaceFirst("^_+", "") + "$");
    }

    /** The type with the most similar member names. Unrelated types can share them all, so this is only a suggestion. */
    Optional<String> byMembers(List<String> javaNames) {
        Set<String> wanted = javaNames.stream().map(Names::loosely).collect(Collectors.toSet());
        Map<String, Integer> shared = new HashMap<>();
        wanted.forEach(
                name -> withMember().getOrDefault(name, Set.of()).forEach(type -> shared.merge(type, 1, Integer::sum)));
        ToDoubleFunction<String> likeness = type ->
                (double) shared.getOrDefault(type, 0) / Math.max(wanted.size(), memberCounts.getOrDefault(type, 0));
        return shared.keySet().stream()
                .min(Comparator.comparingDouble(likeness).reversed().thenComparing(Comparator.naturalOrder()))
                .filter(type -> shared.getOrDefault(type, 0) >= 2 && likeness.applyAsDouble(type) >= MIN_LIKENESS);
    }

    private Map<String, Set<String>> withMember() {
        if (withMember.isEmpty()) {
            for (NamedRecord record : declarations.records().stream()
                    .filter(one ->
                            one.role() == NamedRecord.Role.DEFINITION || one.role() == NamedRecord.Role.DEBUG_INFO)
                    .toList()) {
                List<FieldLayout> members = layouts.namedMembers(layouts.of(record));
                memberCounts.put(record.name(), members.size());
                members.forEach(member -> withMember
                        .computeIfAbsent(Names.loosely(member.field().label()), _ -> new HashSet<>())
                        .add(record.name()));
            }
        }
        return withMember;
    }

    public Symbols symbols() {
        return declarations.symbols();
    }

    /** A Java name does not say whether it is a tag or a typedef, so one that is both, for two types, means neither. */
    private Optional<String> meantBy(String name) {
        List<NamedRecord> exact = index.find(name);
        if (exact.isEmpty()) {
            return looseNames.find(name).map(NamedRecord::name);
        }
        Set<String> tagged = Stream.of("struct ", "union ")
                .flatMap(keyword -> index.find(keyword + name).stream())
                .map(NamedRecord::name)
                .collect(Collectors.toSet());
        boolean ambiguous = !tagged.isEmpty()
                && exact.stream()
                        .noneMatch(record -> tagged.contains(record.name())
                                || name.equals(record.record().tag()));
        return ambiguous
                ? Optional.empty()
                : Optional.of(
                        exact.getFirst().aliases().contains(name)
                                ? name
                                : exact.getFirst().name());
    }
}
