package dev.truesize.audit;

import static java.util.stream.Collectors.joining;

import dev.truesize.advice.Advice;
import dev.truesize.advice.FalseSharing;
import dev.truesize.advice.LargeCase;
import dev.truesize.advice.Saving;
import dev.truesize.advice.Suggestion;
import dev.truesize.audit.gate.Change;
import dev.truesize.layout.LaidOutType;
import dev.truesize.report.Json;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import dev.truesize.report.html.HtmlPage;
import dev.truesize.report.html.HtmlTypes;
import dev.truesize.report.sheet.Sheet;
import dev.truesize.report.sheet.SheetOptions;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** An audit as an HTML page. */
public final class AuditHtml {
    private AuditHtml() {}

    /** What reordering comes to for a type. Each type has exactly one, so the page's totals add up. */
    private enum Outcome {
        SMALLER_BLOCK("smaller block"),
        SMALLER_SIZE("only a smaller size"),
        SMALLER_CONTAINER("only a smaller container"),
        MINIMAL("no order is smaller"),
        NONE_FOUND("no better order found"),
        NOT_TRIED("no order tried");

        private final String label;

        Outcome(String label) {
            this.label = label;
        }

        static Outcome of(Advice advice) {
            if (advice.savesBlock()) {
                return SMALLER_BLOCK;
            }
            if (advice.savesSize()) {
                return advice.savings().stream().anyMatch(saving -> saving.size() > 0)
                        ? SMALLER_SIZE
                        : SMALLER_CONTAINER;
            }
            return switch (advice.search()) {
                case MINIMAL, UNION -> MINIMAL;
                case BOUND_NOT_MET, SEPARATED, HOLDER_GROWS -> NONE_FOUND;
                case REGISTERS, PINNED, PACKED, IMPORTED, COMPILER -> NOT_TRIED;
            };
        }
    }

    public static void print(AuditResult result, PrintWriter out) {
        Audit audit = result.audit();
        HtmlPage.print("audit", audit.predictions(), out, json -> {
            json.put("ok", result.verdict().ok())
                    .put("conclusion", hasJudged(result) ? AuditWords.conclusion(result) : null)
                    .strings(
                            "outcomes",
                            Stream.of(Outcome.values())
                                    .map(outcome -> outcome.label)
                                    .toList())
                    .strings(
                            "summary",
                            Stream.of(
                                            AuditWords.summary(audit),
                                            new VerdictReport(result.verdict()).remarks(),
                                            lines(result.gate().with(Change.Effect.NOTE)))
                                    .flatMap(List::stream)
                                    .toList())
                    .strings("failures", lines(result.gate().with(Change.Effect.FAILS)));
            HtmlTypes types = new HtmlTypes(json);
            FalseSharing sharing = new FalseSharing();
            json.objects("types", audit.ranked(), advice -> {
                types.put(sheets(advice, Saving::now));
                json.put("search", AuditWords.verdict(advice))
                        .put("outcome", Outcome.of(advice).label)
                        .put("largeCase", LargeCase.of(advice.subject()).isPresent())
                        .strings("falseSharing", falseSharing(advice, sharing))
                        .objects("savings", advice.savings(), saving -> put(saving, json));
                if (advice.savesSize()) {
                    Suggestion suggestion = Suggestion.standingAlone(advice);
                    types.putViews("after", sheets(advice, Saving::best));
                    json.put("declaration", suggestion.declaration()).strings("cautions", suggestion.cautions());
                }
            });
            types.putStairs();
        });
    }

    /** A verdict that held nothing to a baseline or a budget, and passed, would only count the types a second way. */
    private static boolean hasJudged(AuditResult result) {
        return !result.verdict().ok()
                || result.gate().compared() + result.gate().limits() > 0;
    }

    private static List<String> falseSharing(Advice advice, FalseSharing sharing) {
        return advice.savings().stream()
                .map(Saving::now)
                .flatMap(type -> sharing.in(type).stream().map(pair -> AuditWords.warning(type, pair)))
                .toList();
    }

    private static void put(Saving saving, Json json) {
        json.put("target", saving.now().target().name())
                .put("size", saving.size())
                .put("block", saving.block())
                .put("blockWithContainers", saving.blockWithContainers())
                .putKnown("live", saving.count().isPresent() ? saving.totalWithContainers() : null)
                .put("outcome", saving.size() == 0 ? null : AuditWords.outcome(saving))
                .strings(
                        "sentences",
                        Stream.of(
                                        live(saving),
                                        AuditWords.carried(saving),
                                        saving.room()
                                                .filter(_ -> saving.block() == 0)
                                                .map(AuditWords::room))
                                .flatMap(Optional::stream)
                                .toList());
    }

    private static Optional<String> live(Saving saving) {
        return saving.total().signum() == 0
                ? Optional.empty()
                : Optional.of("Over " + Words.count(saving.count().orElseThrow(), "live instance") + ", that saves "
                        + Words.number(saving.total()) + " bytes.");
    }

    private static List<String> lines(List<Change> changes) {
        return changes.stream()
                .map(change -> AuditWords.heading(change)
                        + change.members().stream().map(line -> "\n  " + line).collect(joining()))
                .toList();
    }

    private static List<Sheet> sheets(Advice advice, Function<Saving, LaidOutType> side) {
        return advice.savings().stream()
                .map(side)
                .map(type -> Sheet.of(type, SheetOptions.BRIEF.forPage()))
                .toList();
    }
}
