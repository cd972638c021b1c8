package dev.truesize.check;

import dev.truesize.layout.Layouts;
import dev.truesize.model.Declarations;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordIndex;
import dev.truesize.model.Unread;
import dev.truesize.read.LoadedLayouts;
import dev.truesize.read.Reading;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The C side on one target, with the compiler's figures wherever the model does not reproduce them. */
final class CTypes {
    private static final Pattern LAYOUT_WORD =
            Pattern.compile("(?i)[_$]*(?:memory_?|struct_?)?layout[_$]*|[_$]*struct$");

    private final Layouts layouts;
    private final RecordIndex index;
    private final Names<NamedRecord> looseNames = new Names<>();
    private final Map<String, String> whyUnread = new HashMap<>();

    CTypes(Reading reading) {
        this.layouts = new Layouts(reading.abi());
        Declarations declarations = reading.checkedBy(layouts).forBindings();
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

    Layouts layouts() {
        return layouts;
    }

    /** Each different definition that the headers have for a name. */
    List<NamedRecord> definitions(String name) {
        return index.find(name);
    }

    String whyMissing(String name) {
        return whyUnread.containsKey(name)
                ? name + " could not be read: " + whyUnread.get(name)
                : "the headers define no " + name + " on this target";
    }

    Stream<String> names() {
        return Stream.concat(index.names().stream(), whyUnread.keySet().stream());
    }

    /** The type that a layout is named after. The class's name counts only where it can mean just one layout. */
    Optional<String> guess(LoadedLayouts.Entry entry, LoadedLayouts all) {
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
                .flatMap(name -> meantBy(name).or(() -> meantBy(name + "_t")).stream())
                .findFirst();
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
