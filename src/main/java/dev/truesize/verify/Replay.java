package dev.truesize.verify;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Recording;
import dev.truesize.evidence.RecordingFormat;
import dev.truesize.layout.ObjCClassLayouts;
import dev.truesize.model.InputException;
import dev.truesize.read.clang.SourceReader;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares recordings from any machine with today's model. */
public final class Replay {
    private final Map<Target, List<Entry>> byTarget = new LinkedHashMap<>();
    private final String sources;

    private record Entry(String file, Recording recording, ObjCClassLayouts.Assumptions assumptions) {
        String about(String key) {
            return recording.about().getOrDefault(key, "");
        }
    }

    /** {@code sources} says what is being verified, in the words that a recording of it would use. */
    public Replay(String sources) {
        this.sources = sources;
    }

    /** Adds the recordings in a text; {@code name} is its file. */
    public void add(String text, String name) {
        for (Recording recording : RecordingFormat.parse(text, name)) {
            try {
                byTarget.computeIfAbsent(
                                Targets.named(recording.about().getOrDefault(Recordings.TARGET, "")),
                                _ -> new ArrayList<>())
                        .add(new Entry(name, recording, assumptions(recording.about())));
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new InputException(name + ": the recording is damaged: " + e.getMessage(), e);
            }
        }
    }

    public List<Target> targets() {
        return Targets.ALL.stream().filter(byTarget::containsKey).toList();
    }

    /** The evidence of every recording for this target. */
    public TargetVerdict judge(Target target, List<SourceReader.Reading> readings, @Nullable String allocator) {
        Map<ObjCClassLayouts.Assumptions, Subject> subjects = new HashMap<>();
        List<Evidence> evidence = new ArrayList<>();
        for (Entry entry : byTarget.getOrDefault(target, List.of())) {
            evidence.add(judge(
                    entry,
                    new Judge(
                            subjects.computeIfAbsent(
                                    entry.assumptions(), assumed -> Subject.of(target, readings, assumed)),
                            allocator)));
        }
        return TargetVerdict.of(
                target,
                SourceReader.merge(readings),
                evidence.isEmpty()
                        ? List.of(new Evidence.Skipped(EvidenceKind.RECORDED, "no recording is for this target"))
                        : evidence);
    }

    private Evidence judge(Entry entry, Judge judge) {
        Subject subject = judge.subject();
        Set<String> recorded = entry.recording().files().keySet();
        boolean executed = entry.about(Recordings.EVIDENCE).equals(EvidenceKind.EXECUTED.label());
        // A harness that measured no type leaves no digest to go by.
        boolean ofOthers = executed
                && recorded.isEmpty()
                && !entry.about(Recordings.SOURCES).equals(sources);
        if (ofOthers
                || !subject.expectations().stream()
                        .map(Expectation::digest)
                        .collect(Collectors.toSet())
                        .containsAll(recorded)) {
            throw new InputException(
                    "%s: the recording for %s is of other declarations. It was made from %s; replay it with the same files, flags and headers"
                            .formatted(entry.file(), subject.target(), entry.about(Recordings.SOURCES)));
        }
        List<String> notes = new ArrayList<>();
        subject.studies().stream()
                .map(Study::questions)
                .filter(file -> (executed || !recorded.isEmpty())
                        && !file.records().isEmpty()
                        && !recorded.contains(file.digest()))
                .forEach(file -> notes.add(
                        "nothing was recorded of " + file.compilation().unit().name()));
        if (executed
                && !subject.whole().classes().listed().isEmpty()
                && subject.objects().expectations().stream().noneMatch(one -> recorded.contains(one.digest()))) {
            notes.add("nothing was recorded of the classes");
        }
        if (entry.about("compiler").contains("gcc")) {
            notes.add("the model follows clang; verify --cc gcc shows where gcc differs from it");
        }
        return judge.ofRecording(EvidenceKind.RECORDED, witness(entry), entry.recording(), notes);
    }

    private static String witness(Entry entry) {
        String emulator = entry.about("emulator");
        return Path.of(entry.file()).getFileName() + ", "
                + Stream.of(
                                entry.about(Recordings.EVIDENCE) + " on " + entry.about("os") + " "
                                        + entry.about("cpu"),
                                entry.about("processor"),
                                emulator.isEmpty() ? "" : "under " + emulator,
                                entry.about("compiler"),
                                entry.about("malloc-library"))
                        .filter(part -> !part.isEmpty())
                        .collect(joining(", "));
    }

    private static ObjCClassLayouts.Assumptions assumptions(Map<String, String> about) {
        Map<String, Long> sizes = new HashMap<>();
        Pattern.compile("\\S+")
                .matcher(about.getOrDefault(Recordings.SUPERCLASS_SIZES, ""))
                .results()
                .map(pair -> pair.group().split("=", 2))
                .forEach(pair -> sizes.put(pair[0], (long) Integer.parseInt(pair[1])));
        return new ObjCClassLayouts.Assumptions(
                sizes, Integer.parseUnsignedInt(about.getOrDefault(Recordings.EXTRA_BYTES, "0")));
    }
}
