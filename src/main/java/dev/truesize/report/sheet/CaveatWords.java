package dev.truesize.report.sheet;

import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.swift.SwiftLayout;
import dev.truesize.model.Caveats;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.report.Json;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import dev.truesize.toolchain.StandIn;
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

    /** Empty unless nothing that was read declares the class, so that truesize had to assume its superclass. */
    public static Optional<String> assumedSuperclass(ObjCClass declared) {
        boolean assumed = declared.storage() == ObjCClass.External.FRAMEWORK
                && declared.superclass() != null
                && (declared.location().file().endsWith(StandIn.PRELUDE)
                        || declared.location().line() == 0);
        return assumed ? Optional.of("not declared here; its superclass is assumed") : Optional.empty();
    }

    /** A few words for a list of types, where the sentences have no room; empty if the type has none of these doubts. */
    public static Optional<String> doubt(LaidOutType type) {
        if (!type.caveats().isExact()) {
            return Optional.of("not exact");
        }
        if (type.caveats().otherCompiler() != null) {
            return Optional.of("ABI hazard");
        }
        return type instanceof LaidOutSwiftType swift
                        && swift.layout().isSized()
                        && swift.layout().standing() == SwiftLayout.Standing.UNCONFIRMED
                ? Optional.of("unconfirmed")
                : Optional.empty();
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
