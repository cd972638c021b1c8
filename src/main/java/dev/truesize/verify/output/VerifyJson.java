package dev.truesize.verify.output;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Mismatch;
import dev.truesize.malloc.Allocator;
import dev.truesize.report.Json;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.sheet.TypeJson;
import dev.truesize.verify.Verification;
import java.io.PrintWriter;

/** A verification as JSON. */
public final class VerifyJson {
    private VerifyJson() {}

    public static void print(Verification verification, PrintWriter out) {
        Json.document(
                out,
                json -> new VerdictReport(verification.verdict())
                        .put(json)
                        .put("typeFigures", verification.ofTypes().compared())
                        .put("allocatorFigures", verification.ofAllocators().compared())
                        .objects("targets", verification.targets(), target -> {
                            json.put("target", target.target().name())
                                    .put("types", target.declarations().count());
                            json.array(
                                    "mismatches",
                                    () -> target.ran()
                                            .forEach(ran -> ran.comparison()
                                                    .mismatches()
                                                    .forEach(mismatch ->
                                                            json.object(() -> putMismatch(json, ran, mismatch)))));
                            json.objects("evidence", target.evidence(), evidence -> putEvidence(json, evidence));
                            if (target.minimal() != null) {
                                json.put("minimal", target.minimal());
                            }
                            TypeJson.putSkipped(json, target.declarations().unread());
                            json.strings("notes", target.declarations().notes());
                            json.objects(
                                    "repairs",
                                    target.files().stream()
                                            .filter(file -> !file.repairs().isEmpty())
                                            .toList(),
                                    file -> json.put("file", file.name()).strings("changes", file.repairs()));
                        }));
    }

    private static void putMismatch(Json json, Evidence.Ran ran, Mismatch mismatch) {
        json.put("type", mismatch.figure().type())
                .put("member", mismatch.figure().member())
                .put("figure", mismatch.figure().quantity().key())
                .put("predicted", mismatch.predicted())
                .putKnown("measured", mismatch.measured())
                .put("evidence", ran.kind().label())
                .put("witness", ran.witness())
                .put("remark", mismatch.remark());
    }

    private static void putEvidence(Json json, Evidence evidence) {
        json.put("kind", evidence.kind().label());
        switch (evidence) {
            case Evidence.Skipped skipped -> json.put("status", "skipped").put("reason", skipped.reason());
            case Evidence.Ran ran ->
                json.put("status", "ran")
                        .put("compared", ran.comparison().compared())
                        .put("mismatched", ran.comparison().mismatches().size())
                        .put("witness", ran.witness())
                        .put(
                                "types",
                                ran.types().stream()
                                        .map(Evidence.OfType::type)
                                        .distinct()
                                        .count())
                        .put("typeFigures", ran.ofDistinctTypes().compared())
                        .put(
                                "allocatorFigures",
                                ran.blocks() == null
                                        ? 0
                                        : ran.blocks().comparison().compared())
                        .put(
                                "allocator",
                                ran.blocks() == null ? null : ran.blocks().detectedName())
                        .put(
                                "comparedWith",
                                ran.blocks() == null
                                        ? null
                                        : ran.blocks()
                                                .expected()
                                                .map(Allocator::name)
                                                .orElse(null))
                        .strings("notes", ran.notes());
        }
    }
}
