package dev.truesize.verify;

import dev.truesize.input.SourceFile;
import dev.truesize.model.InputException;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.identity.Digest;
import dev.truesize.read.Reading;
import dev.truesize.witness.RecordedWitness;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Identifies in a recording the types that their file's digest leaves out: C++ classes, and types in functions or named
 * by {@code --type}. Each has a label of its own, so that a release that reads more types still opens the recording.
 */
final class DefinitionDigests {
    private static final String KEY = "definition-";

    private DefinitionDigests() {}

    /** For each such type a label, whose key holds its digest and whose value is its name. */
    static Map<String, String> labels(Reading reading) {
        Digest digest = new Digest();
        Map<String, String> labels = new HashMap<>();
        reading.files().stream()
                .flatMap(file -> outsideDigest(file, digest))
                .forEach(record -> labels.put(KEY + digest.ofDefinition(record), record.name()));
        return labels;
    }

    /**
     * The types of these files that a recording cannot be shown to be of, as it is older than the labels.
     *
     * @throws InputException if it is of another definition of one of them
     */
    static List<NamedRecord> unidentified(List<SourceFile> files, RecordedWitness witness) {
        Map<String, String> about = witness.recording().about();
        Set<String> labelled = about.keySet().stream()
                .filter(key -> key.startsWith(KEY))
                .map(about::get)
                .collect(Collectors.toSet());
        Digest digest = new Digest();
        List<NamedRecord> unidentified = files.stream()
                .flatMap(file -> outsideDigest(file, digest))
                .filter(record -> !about.containsKey(KEY + digest.ofDefinition(record)))
                .toList();
        for (NamedRecord record : unidentified) {
            if (labelled.contains(record.name())) {
                throw new InputException(
                        "%s: the recording is of other declarations: %s (%s) has changed. It was made from %s; replay it with the same files, flags and headers"
                                .formatted(
                                        witness.file(),
                                        record.name(),
                                        record.location(),
                                        witness.about(RecordingLabels.SOURCES)));
            }
        }
        return unidentified;
    }

    private static Stream<NamedRecord> outsideDigest(SourceFile file, Digest digest) {
        Map<String, NamedRecord> inDigest = new HashMap<>();
        file.asParsed().stream()
                .filter(record -> record.role().isInEveryRecording())
                .forEach(record -> inDigest.put(record.name(), record));
        return file.declarations().records().stream().filter(record -> {
            NamedRecord parsed = inDigest.get(record.name());
            return parsed == null
                    || (!parsed.record().isSameAs(record.record())
                            && !digest.ofDefinition(parsed).equals(digest.ofDefinition(record)));
        });
    }
}
