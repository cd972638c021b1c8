package dev.truesize.report.sheet;

import dev.truesize.model.Caveats;
import dev.truesize.report.Json;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.List;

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
        return sentences;
    }

    static void put(Caveats caveats, Json json) {
        json.put("exact", caveats.isExact());
        if (!caveats.isExact()) {
            json.put("inexactBecause", caveats.inexactBecause());
        }
        if (!caveats.seenBy().isEmpty()) {
            json.strings("seenBy", caveats.seenBy());
        }
    }
}
