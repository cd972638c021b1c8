package dev.truesize.report.sheet;

import dev.truesize.model.Caveats;
import dev.truesize.report.Json;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A type's caveats, in sentences and in JSON. */
public final class CaveatWords {
    private static final int MAX_FILES = 6;

    private CaveatWords() {}

    public static List<String> sentences(Caveats caveats) {
        List<String> sentences = new ArrayList<>();
        if (!caveats.isExact()) {
            sentences.add("NOT EXACT: " + caveats.inexactBecause() + ".");
        }
        if (!caveats.seenBy().isEmpty()) {
            sentences.add("This is its form in " + Words.some(caveats.seenBy(), MAX_FILES)
                    + ". Other files see another, so their flags or macros differ.");
        }
        if (caveats.otherCompiler() != null) {
            sentences.add("ABI hazard: " + caveats.otherCompiler() + ".");
        }
        return sentences;
    }

    /** For a report that does not show the type itself; empty if the compilers agree. */
    public static Optional<String> hazard(String type, Target target, Caveats caveats) {
        return Optional.ofNullable(caveats.otherCompiler())
                .map(difference -> "ABI hazard: " + type + " on " + target + ": " + difference);
    }

    static void put(Caveats caveats, Json json) {
        json.put("exact", caveats.isExact());
        if (!caveats.isExact()) {
            json.put("inexactBecause", caveats.inexactBecause());
        }
        if (!caveats.seenBy().isEmpty()) {
            json.strings("seenBy", caveats.seenBy());
        }
        if (caveats.otherCompiler() != null) {
            json.put("otherCompiler", caveats.otherCompiler());
        }
    }
}
