package dev.truesize.witness.harness;

import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Quantity;
import dev.truesize.model.CppClass;
import dev.truesize.model.CppNames;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Sizes;
import dev.truesize.toolchain.RecordDump;
import dev.truesize.witness.question.FileQuestions;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the offsets of bases, and the members of classes, from what a compiler prints of its layouts. */
public final class ClassDumps {
    private static final Pattern GCC_CLASS =
            Pattern.compile("(?m)^Class (.*)\\n\\s*size=(\\d+) .*\\n.*\\n([^\\n](?s:.*?)(?:\\n\\n|\\z))");
    private static final Pattern GCC_BASE = Pattern.compile("(?m) \\(0x[0-9a-fx]+\\) (\\d+|alternative-path)");

    private final Figures bases = new Figures();
    private final Figures members = new Figures();

    private ClassDumps() {}

    /** What a base is called among the figures of its class. */
    public static String label(RecordType base, boolean virtual) {
        return (virtual ? "virtual base " : "base ") + base.tag();
    }

    public Figures bases() {
        return bases;
    }

    public Figures members() {
        return members;
    }

    /** A class whose name is not there, or is there for several, is left out. */
    static ClassDumps ofClang(String output, FileQuestions questions) {
        ClassDumps dumps = new ClassDumps();
        Map<String, List<RecordDump>> byTag = RecordDump.parse(
                        output, questions.abi().target().pointerSize())
                .stream()
                .distinct()
                .collect(Collectors.groupingBy(RecordDump::tag));
        for (NamedRecord record : questions.classes()) {
            List<RecordDump> found =
                    byTag.getOrDefault(Objects.toString(record.record().tag(), record.name()), List.of());
            if (found.size() == 1) {
                dumps.add(record, found.getFirst());
            }
        }
        return dumps;
    }

    private void add(NamedRecord record, RecordDump dump) {
        String name = record.name();
        members.put(name, Quantity.SIZE, dump.size());
        members.put(name, Quantity.ALIGN, dump.align());
        dump.members().stream()
                .filter(member -> !member.name().isEmpty())
                .forEach(member -> members.putMember(
                        name,
                        member.name(),
                        member.bitOffset(),
                        member.width() < 0 ? OptionalLong.empty() : OptionalLong.of(member.width())));
        Map<String, Long> offsets = new LinkedHashMap<>();
        List<CppClass.Base> declared = record.record().asClass().placedBases();
        for (CppClass.Base base : declared) {
            dump.bases().stream()
                    .filter(one -> one.virtual() == base.virtual()
                            && (declared.size() == 1
                                    || one.name().equals(base.type().tag())))
                    .forEach(one -> offsets.put(label(base.type(), base.virtual()), one.offset()));
        }
        if (offsets.size() == declared.size()) {
            addBases(name, dump.size(), offsets);
        }
    }

    /** GCC's {@code -fdump-lang-class} has no members. It lists every base in the order of a walk through the declarations. */
    static ClassDumps ofGcc(String output, FileQuestions questions) {
        ClassDumps dumps = new ClassDumps();
        Map<List<String>, List<MatchResult>> byName = GCC_CLASS
                .matcher(output)
                .results()
                .collect(Collectors.groupingBy(
                        found -> CppNames.tokens(found.group(1).replace("{anonymous}", "(anonymous namespace)"))));
        for (NamedRecord record : questions.classes()) {
            List<MatchResult> found = byName.getOrDefault(CppNames.tokens(record.name()), List.of());
            if (found.size() == 1) {
                Map<String, Long> offsets = new LinkedHashMap<>();
                walk(
                        record.record(),
                        true,
                        GCC_BASE.matcher(found.getFirst().group(3))
                                .results()
                                .skip(1)
                                .map(line -> line.group(1))
                                .iterator(),
                        offsets);
                dumps.addBases(record.name(), Long.parseLong(found.getFirst().group(2)), offsets);
            }
        }
        return dumps;
    }

    private static void walk(RecordType record, boolean outermost, Iterator<String> lines, Map<String, Long> offsets) {
        for (CppClass.Base base : record.asClass().bases()) {
            String offset = lines.hasNext() ? lines.next() : "";
            if (offset.matches("\\d+")) {
                if (outermost || base.virtual()) {
                    offsets.put(label(base.type(), base.virtual()), Long.parseLong(offset));
                }
                walk(base.type(), false, lines, offsets);
            }
        }
    }

    private void addBases(String name, long size, Map<String, Long> offsets) {
        bases.put(name, Quantity.SIZE, size);
        offsets.forEach((label, offset) -> bases.putMember(name, label, Sizes.bits(offset), OptionalLong.empty()));
    }
}
