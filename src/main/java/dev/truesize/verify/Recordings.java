package dev.truesize.verify;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Recording;
import dev.truesize.layout.ObjCClassLayouts;
import dev.truesize.toolchain.Host;
import dev.truesize.witness.harness.Kit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Labels what witnesses measured, so that another machine can judge it. */
public final class Recordings {
    static final String TARGET = "target";
    static final String EVIDENCE = "evidence";
    static final String SOURCES = "sources";
    static final String EXTRA_BYTES = "extra-bytes";
    static final String SUPERCLASS_SIZES = "superclass-sizes";

    private Recordings() {}

    /** Everything in a verdict that was measured. {@code sources} says in words what was verified. */
    public static List<Recording> of(Verdict verdict, String sources) {
        return verdict.targets().stream()
                .flatMap(target -> target.ran().stream())
                .flatMap(ran -> Stream.ofNullable(ran.recording())
                        .map(recording ->
                                ran.allocator() == null ? recording : recording.with("allocator", ran.allocator())))
                .map(recording -> recording.with(SOURCES, sources))
                .toList();
    }

    /** The files of a kit that makes such recordings on a device. */
    public static Map<String, String> kit(
            Sources read, String sources, ObjCClassLayouts.Assumptions assumptions, Host host) {
        return Kit.files(read.targets().stream()
                .filter(target -> !read.of(target).isEmpty())
                .map(target -> {
                    Subject subject = Subject.of(target, read.of(target), assumptions, host);
                    Map<String, String> about = new TreeMap<>(labels(subject, EvidenceKind.EXECUTED));
                    about.put(SOURCES, sources);
                    return new Kit.Order(
                            target,
                            about,
                            subject.studies().stream()
                                    .filter(study ->
                                            !study.questions().records().isEmpty())
                                    .map(Study::standalone)
                                    .toList(),
                            subject.objects().questions(),
                            assumptions.extraBytes());
                })
                .toList());
    }

    /** A Mac may have asked its runtime for the size of a superclass, which the machine that replays cannot. */
    static Map<String, String> labels(Subject subject, EvidenceKind kind) {
        ObjCClassLayouts.Assumptions assumed = subject.whole().classes().assumptions();
        Map<String, String> labels =
                new TreeMap<>(Map.of(TARGET, subject.target().name(), EVIDENCE, kind.label()));
        if (assumed.extraBytes() > 0) {
            labels.put(EXTRA_BYTES, Long.toString(assumed.extraBytes()));
        }
        if (!assumed.externalSizes().isEmpty()) {
            labels.put(
                    SUPERCLASS_SIZES,
                    new TreeMap<>(assumed.externalSizes())
                            .entrySet().stream()
                                    .map(size -> size.getKey() + "=" + size.getValue())
                                    .collect(joining(" ")));
        }
        return labels;
    }
}
