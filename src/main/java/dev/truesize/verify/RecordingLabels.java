package dev.truesize.verify;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.read.Reading;
import dev.truesize.verify.expect.TargetExpectations;
import dev.truesize.verify.random.Dialect;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** What a recording says of itself, so that another machine can judge it. */
final class RecordingLabels {
    static final String TARGET = "target";
    static final String EVIDENCE = "evidence";
    static final String SOURCES = "sources";
    static final String ALLOCATOR = "allocator";
    private static final String RANDOM_DIALECT = "random-dialect";
    private static final String EXTRA_BYTES = "extra-bytes";
    private static final String SUPERCLASS_SIZES = "superclass-sizes";

    private RecordingLabels() {}

    /** A Mac may have asked its runtime for the size of a superclass, which the machine that replays cannot. */
    static Map<String, String> of(
            Reading reading,
            TargetExpectations expected,
            EvidenceKind kind,
            VerifyRequest request,
            Supplier<Dialect> dialect) {
        ObjCClassLayouts.Assumptions assumed = expected.assumptions();
        Map<String, String> labels = new TreeMap<>(Map.of(
                TARGET,
                expected.questions().target().name(),
                EVIDENCE,
                kind.label(),
                SOURCES,
                request.describeSources()));
        if (kind.isIndependent() && !request.isOfFixedSource()) {
            labels.putAll(DefinitionDigests.labels(reading));
        }
        if (request.random() != null) {
            labels.put(RANDOM_DIALECT, dialect.get().label());
        }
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

    static boolean namesDialect(Map<String, String> about) {
        return about.containsKey(RANDOM_DIALECT);
    }

    /** The first release named no dialect, and generated only clang's. */
    static Dialect dialect(Map<String, String> about) {
        return Arrays.stream(Dialect.values())
                .filter(dialect -> dialect.label().equals(about.get(RANDOM_DIALECT)))
                .findFirst()
                .orElse(Dialect.CLANG);
    }

    static ObjCClassLayouts.Assumptions assumptions(Map<String, String> about) {
        Map<String, Long> sizes = new HashMap<>();
        Pattern.compile("\\S+")
                .matcher(about.getOrDefault(SUPERCLASS_SIZES, ""))
                .results()
                .map(pair -> pair.group().split("=", 2))
                .forEach(pair -> sizes.put(pair[0], (long) Integer.parseInt(pair[1])));
        return new ObjCClassLayouts.Assumptions(sizes, Integer.parseUnsignedInt(about.getOrDefault(EXTRA_BYTES, "0")));
    }
}
