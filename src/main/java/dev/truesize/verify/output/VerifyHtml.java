package dev.truesize.verify.output;

import dev.truesize.evidence.Account;
import dev.truesize.evidence.Comparison;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Item;
import dev.truesize.layout.Prediction;
import dev.truesize.report.Json;
import dev.truesize.report.html.HtmlPage;
import dev.truesize.report.html.HtmlTypes;
import dev.truesize.report.sheet.Sheet;
import dev.truesize.report.sheet.SheetOptions;
import dev.truesize.target.Target;
import dev.truesize.verify.TargetEvidence;
import dev.truesize.verify.Verification;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A verification as an HTML page. */
public final class VerifyHtml {
    private VerifyHtml() {}

    public static void print(Verification verification, PrintWriter out) {
        List<Prediction> predictions = verification.predictions();
        VerifyWords words = new VerifyWords(verification);
        Map<Item, List<Check>> checks = checks(verification);
        Map<Item, List<Account.Omission>> omissions = verification.verdict().omissions().stream()
                .collect(Collectors.groupingBy(omission -> omission.item().whole()));
        HtmlPage.print("verify", predictions, out, json -> {
            json.put("ok", verification.verdict().ok())
                    .put("conclusion", words.conclusion())
                    .objects("matrix", words.matrix(), row -> json.strings("cells", row))
                    .strings(
                            "summary",
                            Stream.concat(Stream.of(words.figures()), words.footnotes().stream())
                                    .toList());
            json.strings(
                    "causes",
                    verification.targets().stream()
                            .filter(target -> target.minimal() != null)
                            .map(target -> "On " + target.target()
                                    + ", the smallest declaration that shows a mismatch:\n" + target.minimal())
                            .toList());
            json.strings(
                    "mismatches",
                    verification.targets().stream()
                            .flatMap(target -> target.objecting().stream()
                                    .flatMap(ran -> ran.comparison().mismatches().stream()
                                            .map(mismatch -> target.target() + ", "
                                                    + ran.kind().label() + ": " + VerifyWords.sentence(mismatch))))
                            .toList());
            HtmlTypes types = new HtmlTypes(json);
            json.objects(
                    "types",
                    List.copyOf(Sheet.byItem(predictions, SheetOptions.BRIEF.forPage())
                            .entrySet()),
                    type -> {
                        types.put(type.getValue().stream().map(Supplier::get).toList());
                        json.objects(
                                "checks", checks.getOrDefault(type.getKey(), List.of()), check -> put(check, json));
                        json.strings(
                                "omissions",
                                omissions.getOrDefault(type.getKey(), List.of()).stream()
                                        .map(VerifyHtml::sentence)
                                        .toList());
                    });
            types.putStairs();
        });
    }

    /** What one witness compared of one type. */
    private record Check(Target target, EvidenceKind kind, Comparison comparison) {}

    private static Map<Item, List<Check>> checks(Verification verification) {
        Map<Item, List<Check>> checks = new HashMap<>();
        for (TargetEvidence target : verification.targets()) {
            for (Evidence.Ran ran : target.ran()) {
                ran.byType()
                        .forEach((type, comparison) -> checks.computeIfAbsent(type, _ -> new ArrayList<>())
                                .add(new Check(target.target(), ran.kind(), comparison)));
            }
        }
        return checks;
    }

    private static String sentence(Account.Omission omission) {
        Item.Part part = omission.item().part();
        return "not compared" + (omission.target() == null ? "" : " on " + omission.target())
                + (part == null ? "" : " (" + part.figures() + ")") + ": " + omission.reason();
    }

    private static void put(Check check, Json json) {
        json.put("target", check.target().name())
                .put("kind", check.kind().label())
                .put("independent", check.kind().isIndependent())
                .put("figures", check.comparison().compared())
                .strings(
                        "mismatches",
                        check.comparison().mismatches().stream()
                                .map(VerifyWords::sentence)
                                .toList());
    }
}
