package dev.truesize.read.source.cpp;

import static java.util.stream.Collectors.joining;

import dev.truesize.model.CppNames;
import dev.truesize.model.RecordType;
import dev.truesize.read.binary.dwarf.Described;
import dev.truesize.toolchain.RecordDump;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds the dump of a record that debug information describes. The two spell a template's arguments differently, as only
 * the dump leaves out those that have their default, so they are matched by structure first.
 */
final class DumpIndex {
    private final Map<String, List<RecordDump>> byStructure = new HashMap<>();
    private final Map<String, List<RecordDump>> byNameAndStructure = new HashMap<>();
    private final IdentityHashMap<RecordDump, List<String>> tokens = new IdentityHashMap<>();

    /** A dump with the record's figures. Unless {@code itself}, it may be that of another record that has the same. */
    record Match(RecordDump dump, boolean itself) {}

    DumpIndex(List<RecordDump> dumps) {
        for (RecordDump dump : dumps) {
            String structure = dump.size()
                    + dump.members().stream()
                            .filter(member -> member.direct() && !member.name().isEmpty())
                            .map(member -> " " + member.name() + "@" + member.bitOffset())
                            .collect(joining())
                    + "/" + dump.bases().size();
            byStructure.computeIfAbsent(structure, _ -> new ArrayList<>()).add(dump);
            byNameAndStructure
                    .computeIfAbsent(
                            (dump.hasTag() ? CppNames.simple(dump.tag()) : "") + " " + structure,
                            _ -> new ArrayList<>())
                    .add(dump);
        }
    }

    Optional<Match> find(Described described) {
        RecordType record = described.type();
        List<Long> offsets = described.figures().bitOffsets().orElseThrow();
        String structure = described.figures().shape().size()
                + IntStream.range(0, offsets.size())
                        .filter(i -> record.fields().get(i).name() != null)
                        .mapToObj(i -> " " + record.fields().get(i).name() + "@" + offsets.get(i))
                        .collect(joining())
                + "/" + record.asClass().placedBases().size();
        String tag = record.tag();
        List<RecordDump> candidates =
                byNameAndStructure.getOrDefault((tag == null ? "" : CppNames.simple(tag)) + " " + structure, List.of());
        if (tag != null) {
            List<String> wanted = CppNames.tokens(tag);
            Optional<RecordDump> best = candidates.stream()
                    .filter(dump -> abbreviates(tokensOf(dump), wanted))
                    .max(Comparator.<RecordDump>comparingInt(dump -> commonStart(tokensOf(dump), wanted))
                            .thenComparingInt(dump -> tokensOf(dump).size()));
            if (best.isPresent()) {
                List<RecordDump> twins = candidates.stream()
                        .filter(dump -> tokensOf(dump).equals(tokensOf(best.get())))
                        .toList();
                return agreed(twins)
                        .map(dump -> new Match(
                                dump,
                                twins.stream().allMatch(twin -> twin.name().equals(dump.name()))));
            }
        } else if (agreed(candidates).isEmpty()) {
            candidates = candidates.stream()
                    .filter(dump -> dump.name().matches("(?s).*:" + described.line() + ":\\d+\\)"))
                    .toList();
        }
        return agreed(candidates.isEmpty() ? byStructure.getOrDefault(structure, List.of()) : candidates)
                .map(dump -> new Match(dump, false));
    }

    private List<String> tokensOf(RecordDump dump) {
        return tokens.computeIfAbsent(dump, _ -> CppNames.tokens(dump.tag()));
    }

    private static Optional<RecordDump> agreed(List<RecordDump> candidates) {
        Function<RecordDump, List<Object>> figures = dump -> List.of(
                dump.align(),
                dump.hidden(),
                dump.members(),
                dump.bases().stream().map(RecordDump.Base::offset).toList());
        return candidates.stream().map(figures).distinct().limit(2).count() == 1
                ? Optional.of(candidates.getFirst())
                : Optional.empty();
    }

    /** Whether leaving out words of {@code full} can give {@code brief}. */
    private static boolean abbreviates(List<String> brief, List<String> full) {
        int matched = 0;
        for (String token : full) {
            matched += matched < brief.size() && brief.get(matched).equals(token) ? 1 : 0;
        }
        return matched == brief.size();
    }

    private static int commonStart(List<String> some, List<String> others) {
        int length = 0;
        while (length < some.size() && some.get(length).equals(others.get(length))) {
            length++;
        }
        return length;
    }
}
