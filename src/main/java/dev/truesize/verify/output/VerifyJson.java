package dev.truesize.verify.output;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Mismatch;
import dev.truesize.report.Json;
import dev.truesize.report.sheet.TypeJson;
import dev.truesize.verify.Verdict;
import java.io.PrintWriter;

/** A verdict as JSON. */
public final class VerifyJson {
    private VerifyJson() {}

    public static void print(Verdict verdict, PrintWriter out) {
        Json.document(
                out,
                json -> json.put("ok", verdict.ok()).objects("targets", verdict.targets(), target -> {
                    json.put("target", target.target().name()).put("types", target.types());
                    json.array(
                            "mismatches",
                            () -> target.ran()
                                    .forEach(ran -> ran.comparison()
                                            .mismatches()
                                            .forEach(mismatch -> json.object(() -> putMismatch(json, ran, mismatch)))));
                    json.objects("evidence", target.evidence(), evidence -> putEvidence(json, evidence));
                    if (target.minimal() != null) {
                        json.put("minimal", target.minimal());
                    }
                    TypeJson.putSkipped(json, target.skipped());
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
                        .put("allocator", ran.allocator())
                        .strings("notes", ran.notes());
        }
    }
}
