package dev.truesize.audit;

import dev.truesize.advice.Advice;
import dev.truesize.advice.FalseSharing;
import dev.truesize.advice.LargeCase;
import dev.truesize.advice.Saving;
import dev.truesize.advice.Suggestion;
import dev.truesize.audit.gate.Change;
import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.report.Json;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.sheet.SheetOptions;
import dev.truesize.report.sheet.TypeJson;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** An audit as JSON: what {@code show} gives of every type, and what its best order would save. */
public final class AuditJson {
    private AuditJson() {}

    public static void print(AuditResult result, PrintWriter out) {
        Audit audit = result.audit();
        FalseSharing sharing = new FalseSharing();
        Json.document(out, json -> {
            new VerdictReport(result.verdict())
                    .put(json)
                    .objects("targets", audit.predictions(), prediction -> {
                        TypeJson show = new TypeJson(json, prediction, SheetOptions.BRIEF);
                        show.putTarget(() -> audit.ranked()
                                .forEach(advice -> advice.savings().stream()
                                        .filter(saving -> saving.now().target().equals(prediction.target()))
                                        .forEach(saving -> json.object(() -> {
                                            putType(json, show, advice, saving);
                                            putSharing(json, sharing.in(saving.now()));
                                        }))));
                    })
                    .objects(
                            "changes",
                            result.gate().changes(),
                            change -> json.put("rule", change.rule().label())
                                    .put(
                                            "target",
                                            change.target() == null
                                                    ? null
                                                    : change.target().name())
                                    .put("type", change.type())
                                    .put(
                                            "severity",
                                            change.effect() == Change.Effect.FAILS
                                                            || change.effect() == Change.Effect.MISSED
                                                    ? "error"
                                                    : "note")
                                    .put("message", change.summary())
                                    .strings("members", change.members()))
                    .strings("unmatchedCounts", Objects.requireNonNullElse(audit.uncounted(), List.of()));
            if (result.rewrite() != null) {
                new RewriteReport(result.rewrite()).put(json);
            }
        });
    }

    private static void putSharing(Json json, List<FalseSharing.Pair> pairs) {
        if (!pairs.isEmpty()) {
            json.objects(
                    "falseSharing",
                    pairs,
                    pair -> json.strings(
                                    "members",
                                    List.of(pair.first().path(), pair.second().path()))
                            .put("lineStart", pair.lineStart())
                            .put("lineSize", pair.lineSize()));
        }
    }

    private static void putType(Json json, TypeJson show, Advice advice, Saving saving) {
        show.put(saving.now());
        switch (saving.best()) {
            case LaidOutRecord best -> json.put("bestSize", best.size());
            case LaidOutObjCClass best ->
                json.putKnown("bestSize", best.isSized() ? best.layout().size() : null)
                        .putKnown("bestInstanceSize", best.isSized() ? best.size() : null);
            case LaidOutSwiftType best -> putSwift(json, best);
        }
        Optional<Saving.Room> room = saving.room();
        Optional<Saving.Room> below = room.filter(known -> known.smallerBlock() > 0);
        json.put("bestMallocSize", saving.best().block())
                .put("sizeSaved", saving.size())
                .putKnown("blockSaved", room.isPresent() ? saving.block() : null)
                .put("search", advice.search().name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .putKnown("freeBytes", room.map(Saving.Room::free).orElse(null))
                .putKnown("nextBlock", below.map(Saving.Room::smallerBlock).orElse(null))
                .putKnown("overBy", below.map(Saving.Room::sizeOver).orElse(null))
                .putKnown("mustGo", below.map(Saving.Room::membersOver).orElse(null));
        if (saving.count().isPresent()) {
            json.put("count", saving.count().getAsLong())
                    .putKnown("totalSaved", room.isPresent() ? saving.total() : null);
        }
        if (saving.now().isOpenEnded()) {
            json.put("flexibleArray", true);
        }
        if (!advice.moved().isEmpty()) {
            json.put("minor", advice.isMinor())
                    .objects(
                            "carried",
                            saving.carried(),
                            outer -> json.put("name", outer.now().name())
                                    .put("sizeSaved", outer.size())
                                    .putKnown("blockSaved", outer.room().isPresent() ? outer.block() : null)
                                    .putKnown("totalSaved", outer.count().isPresent() ? outer.total() : null));
            Suggestion suggestion = Suggestion.standingAlone(advice);
            List<String> order = saving.best().members().stream()
                    .map(member -> member.field().label())
                    .toList();
            json.strings("bestOrder", order)
                    .strings(
                            "moved",
                            advice.moved().stream().sorted().map(order::get).toList())
                    .put("declaration", suggestion.declaration())
                    .strings("cautions", suggestion.cautions());
        }
    }

    private static void putSwift(Json json, LaidOutSwiftType best) {
        json.putKnown("bestSize", best.isSized() ? best.usedSize() : null)
                .putKnown("bestStride", best.isSized() ? best.stride() : null);
        if (best.isAllocated()) {
            json.putKnown("bestInstanceSize", best.isSized() ? best.size() : null);
        }
        LargeCase.of(best)
                .ifPresent(large -> json.object(
                        "largeCase",
                        () -> json.put("name", large.name())
                                .put("size", large.size())
                                .put("nextSize", large.nextSize())
                                .put("strideIfIndirect", large.indirectStride())));
    }
}
