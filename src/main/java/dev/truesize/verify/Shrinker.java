package dev.truesize.verify;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.input.SourceFile;
import dev.truesize.model.InputException;
import dev.truesize.model.print.CSource;
import dev.truesize.model.print.Standalone;
import dev.truesize.read.DeclarationReader;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.verify.random.RandomCombinations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts generated source down for as long as a witness still disagrees with the model. */
record Shrinker(Measurement measurement, List<String> flags, Toolchain toolchain) {
    /** What can go from a line without unbalancing it. */
    private static final Pattern DETAIL = Pattern.compile(
            " __attribute__\\(\\(\\w+(\\(\\d+\\))?\\)\\)|\\[\\d+]|\\[\\[\\w+]] |, public (virtual )?\\w+| : public (virtual )?\\w+(?= \\{)|public (virtual )?\\w+, ");

    /** Adds a minimal declaration to evidence that has a mismatch in some type. */
    TargetEvidence shrink(TargetEvidence evidence) {
        for (Evidence.Ran ran : evidence.objecting()) {
            Set<String> types = ran.ofDistinctTypes().mismatches().stream()
                    .map(mismatch -> mismatch.figure().type())
                    .collect(Collectors.toSet());
            Predicate<String> disagrees = source -> disagrees(source, evidence.target(), ran.kind());
            Optional<String> start = evidence.files().stream()
                    .flatMap(file -> sourcesOf(types, file))
                    .sorted(Comparator.comparingInt(String::length))
                    .limit(8)
                    .filter(disagrees)
                    .findFirst();
            if (start.isPresent()) {
                return evidence.withMinimal(shrink(start.get(), disagrees));
            }
        }
        return evidence;
    }

    /** Tries each cut from the end backwards, so that a declaration goes once its users have, until none is left to make. */
    static String shrink(String source, Predicate<String> disagrees) {
        List<String> lines = source.lines().filter(line -> !line.isBlank()).toList();
        for (List<String> before = List.of(); !lines.equals(before); ) {
            before = lines;
            for (int at = lines.size() - 1; at >= 0; at--) {
                lines = cutsAt(lines, at)
                        .filter(cut -> disagrees.test(String.join("\n", cut)))
                        .findFirst()
                        .orElse(lines);
            }
        }
        return String.join("\n", lines) + "\n";
    }

    private static Stream<List<String>> cutsAt(List<String> lines, int at) {
        String line = lines.get(at).strip();
        if (line.startsWith("}")
                || line.equals("@end")
                || line.equals("#pragma pack(pop)")
                || line.startsWith("#import")) {
            return withoutDetails(lines, at);
        }
        boolean isPragma = line.startsWith("#pragma");
        String closer = isPragma
                ? "#pragma pack(pop)"
                : line.startsWith("@i")
                        ? "@end"
                        : line.endsWith("{")
                                ? lines.get(at).substring(0, lines.get(at).indexOf(line)) + "}"
                                : "";
        int end = IntStream.range(at, lines.size())
                .filter(i -> lines.get(i).startsWith(closer))
                .findFirst()
                .orElse(at);
        List<String> cut = IntStream.range(0, lines.size())
                .filter(i -> isPragma ? i != at && i != end : i < at || i > end)
                .mapToObj(lines::get)
                .toList();
        return Stream.concat(Stream.of(cut), withoutDetails(lines, at));
    }

    private static Stream<List<String>> withoutDetails(List<String> lines, int at) {
        return DETAIL.matcher(lines.get(at)).results().map(detail -> {
            List<String> cut = new ArrayList<>(lines);
            cut.set(
                    at,
                    new StringBuilder(lines.get(at))
                            .delete(detail.start(), detail.end())
                            .toString());
            return cut;
        });
    }

    /** Self-contained source for each of these types. A hierarchy of classes is a paragraph. */
    private static Stream<String> sourcesOf(Set<String> types, SourceFile file) {
        Unit unit = file.compilation().unit();
        if (unit.language().isObjC() || unit.language().isCpp() || unit.name().endsWith(RandomCombinations.SUFFIX)) {
            List<String> paragraphs = List.of(unit.text().split("\n\n", -1));
            return paragraphs.stream()
                    .filter(hierarchy -> types.stream()
                            .anyMatch(
                                    name -> hierarchy.contains(" " + name.substring(name.lastIndexOf(' ') + 1) + " ")))
                    .map(hierarchy -> paragraphs.getFirst() + "\n" + hierarchy);
        }
        Standalone standalone = new Standalone("");
        return file.declarations().records().stream()
                .filter(record -> types.contains(record.name()) && record.listed())
                .map(record ->
                        new CSource().define(standalone.of(record.type())).text());
    }

    private boolean disagrees(String source, Target target, EvidenceKind kind) {
        try {
            Reading reading = new DeclarationReader(
                            ReadRequest.of(new Input.Text("minimal.h", source + "\n"), flags), toolchain, _ -> {})
                    .read(target);
            return measurement.measure(reading, kind::equals).ran().stream()
                    .anyMatch(ran -> !ran.ofDistinctTypes().mismatches().isEmpty());
        } catch (InputException _) {
            // The cut took something that the rest needs.
            return false;
        }
    }
}
