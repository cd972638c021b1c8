package dev.truesize.audit;

import static java.util.stream.Collectors.joining;

import dev.truesize.advice.Advice;
import dev.truesize.advice.LargeCase;
import dev.truesize.advice.Saving;
import dev.truesize.advice.Suggestion;
import dev.truesize.audit.gate.Change;
import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import dev.truesize.report.sheet.CaveatWords;
import dev.truesize.report.sheet.Sheet;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An audit as three tables, the orders to paste, and the verdict of the baseline and the budgets. */
public record AuditText(PrintWriter out, Style style) {
    private static final String INDENT = "  ";
    private static final int MAX_WITHOUT_GAIN = 30;
    private static final int MAX_NOTES = 20;
    private static final int MAX_MINOR = 3;

    public void print(AuditResult result) {
        if (result.rewrite() != null) {
            new RewriteReport(result.rewrite()).printText(out, style);
            Sheet.notes(result.audit().predictions()).forEach(line -> Table.paragraph(out, "", line));
            out.println();
        } else if (result.extent() == AuditRequest.Extent.NONE) {
            AuditWords.notes(result.audit()).stream().limit(MAX_NOTES).forEach(line -> Table.paragraph(out, "", line));
        } else {
            printAdvice(result.audit(), result.advice());
            out.println();
        }
        printVerdict(result);
    }

    private void printAdvice(Audit audit, List<Advice> gains) {
        Columns columns = new Columns(audit.predictions().size() > 1, audit.uncounted() != null);
        printSavings(
                "A smaller block, where the type is allocated by itself",
                gains.stream().filter(Advice::savesBlock).toList(),
                columns);
        printSavings(
                "Only a smaller size: saved in arrays and inside other types",
                gains.stream()
                        .filter(advice -> !advice.savesBlock()
                                && advice.subject() instanceof LaidOutRecord
                                && !advice.subject().isOpenEnded())
                        .toList(),
                columns);
        printSavings(
                "A smaller stride of a Swift struct: saved in arrays, or inside other types",
                gains.stream().filter(advice -> !advice.subject().isAllocated()).toList(),
                columns);
        printSavings(
                "A smaller header before a flexible array: whether the block shrinks depends on the payload",
                gains.stream()
                        .filter(advice -> advice.subject() instanceof LaidOutRecord
                                && advice.subject().isOpenEnded())
                        .toList(),
                columns);
        printSavings(
                "Only a smaller instance: the block stays the same, or is unknown",
                gains.stream()
                        .filter(advice -> !advice.savesBlock()
                                && advice.subject().isAllocated()
                                && !(advice.subject() instanceof LaidOutRecord))
                        .toList(),
                columns);
        printLargeCases(audit);
        printRoom(
                audit.ranked().stream()
                        .filter(advice -> !advice.savesBlock()
                                && advice.subject().isAllocated()
                                && !advice.subject().caveats().otherLanguage()
                                && !isLocalAndSmallest(advice))
                        .toList(),
                columns);
        gains.forEach(advice -> printSuggestion(advice, audit.predictions().size()));
        gains.stream()
                .flatMap(advice -> Suggestion.warningFor(advice.subject()).stream())
                .distinct()
                .forEach(warning -> {
                    Table.wrap(warning, 0).forEach(line -> out.println(style.notable(line)));
                    out.println();
                });

        Set<Advice> shown = Collections.newSetFromMap(new IdentityHashMap<>());
        shown.addAll(gains);
        List<String> minor = audit.ranked().stream()
                .filter(advice -> advice.savesSize() && !shown.contains(advice))
                .map(advice -> advice.subject().name())
                .toList();
        if (!minor.isEmpty()) {
            Table.paragraph(
                    out,
                    "",
                    "Reordering saves little in " + Words.some(minor, MAX_MINOR) + ". --advice all shows how.");
        }
        if (audit.ranked().isEmpty()) {
            out.println(Sheet.NO_TYPES);
        } else {
            AuditWords.summary(audit).forEach(line -> Table.paragraph(out, "", line));
        }
    }

    /** Which of the optional columns the tables have. */
    private record Columns(boolean targets, boolean counts) {
        String target(String text) {
            return targets ? text : "";
        }

        String counted(String text) {
            return counts ? text : "";
        }
    }

    private void printSavings(String title, List<Advice> types, Columns columns) {
        Table table = new Table("<<>>>>>>");
        table.row(
                style::dim,
                "type",
                columns.target("target"),
                "size",
                "block",
                "size saved",
                "block saved",
                columns.counted("live"),
                columns.counted("in all"));
        for (Advice advice : types) {
            for (Saving saving : advice.savings()) {
                table.row(
                        name(advice, saving),
                        columns.target(saving.now().target().name()),
                        AuditWords.fromTo(AuditWords.size(saving.now()), AuditWords.size(saving.best())),
                        AuditWords.fromTo(AuditWords.block(saving.now()), AuditWords.block(saving.best())),
                        Long.toString(saving.size()),
                        saving.room().isEmpty() ? AuditWords.block(saving.now()) : Long.toString(saving.block()),
                        columns.counted(Words.number(saving.count().orElse(0))),
                        columns.counted(Words.number(saving.totalWithContainers())));
            }
        }
        if (!types.isEmpty()) {
            out.println(style.bold(title));
            table.print(out, INDENT);
            out.println();
        }
    }

    private void printLargeCases(Audit audit) {
        List<LargeCase> found = audit.ranked().stream()
                .flatMap(advice -> LargeCase.of(advice.subject()).stream())
                .sorted(Comparator.comparingLong(LargeCase::saving).reversed())
                .toList();
        if (found.isEmpty()) {
            return;
        }
        Table table = new Table("<<>>>");
        table.row(style::dim, "enum", "case", "payload", "next largest", "stride if indirect");
        found.stream()
                .limit(MAX_WITHOUT_GAIN)
                .forEach(large -> table.row(
                        large.subject().name() + (large.subject().caveats().isExact() ? "" : " (not exact)"),
                        large.name(),
                        Long.toString(large.size()),
                        Long.toString(large.nextSize()),
                        large.subject().size() + " -> " + large.indirectStride()));
        out.println(style.bold("One case makes the enum large: an indirect case shrinks it, but allocates"));
        table.print(out, INDENT);
        printHowManyMore(found.size());
        out.println();
    }

    private void printHowManyMore(int count) {
        if (count > MAX_WITHOUT_GAIN) {
            out.println(INDENT + "and " + Words.number(count - MAX_WITHOUT_GAIN)
                    + " more; --format json and html list them all");
        }
    }

    /** Where there are too many to list, those that are nearest to a smaller block come first. */
    private void printRoom(List<Advice> types, Columns columns) {
        Table table = new Table("<<>>>>><<");
        table.row(
                style::dim,
                "type",
                columns.target("target"),
                columns.counted("live"),
                "size",
                "block",
                "can grow by",
                "smaller block",
                "remove at least",
                "");
        for (Advice advice : types.stream()
                .sorted(Comparator.<Advice>comparingLong(
                                one -> -one.savings().getFirst().count().orElse(0))
                        .thenComparing(Audit::isFromLibrary)
                        .thenComparingLong(AuditText::distance))
                .limit(MAX_WITHOUT_GAIN)
                .toList()) {
            for (Saving saving : advice.savings()) {
                Optional<Saving.Room> room = saving.room();
                table.row(
                        name(advice, saving),
                        columns.target(saving.now().target().name()),
                        columns.counted(Words.number(saving.count().orElse(0))),
                        AuditWords.size(saving.now()),
                        AuditWords.block(saving.now()),
                        room.map(known -> Long.toString(known.free())).orElse("?"),
                        room.map(known -> known.smallerBlock() == 0 ? "none" : Long.toString(known.smallerBlock()))
                                .orElse("?"),
                        room.map(AuditWords::excess).orElse(""),
                        remark(advice));
            }
        }
        if (types.isEmpty()) {
            return;
        }
        boolean unknown = types.stream()
                .flatMap(advice -> advice.savings().stream())
                .anyMatch(saving -> saving.now().block() == null);
        out.println(style.bold("No smaller block from reordering" + (unknown ? ", or the block is unknown" : "")));
        table.print(out, INDENT);
        printHowManyMore(types.size());
        if (types.stream().anyMatch(advice -> !advice.subject().isSized())) {
            out.println(
                    INDENT
                            + style.dim(
                                    "?: only the running program knows. Give a framework class's size with --superclass-size."));
        }
        out.println();
    }

    /** Macros declare small types in function after function, about which there is nothing to say. */
    private static boolean isLocalAndSmallest(Advice advice) {
        return advice.subject() instanceof LaidOutRecord record
                && record.declaration().role() == NamedRecord.Role.LOCAL
                && advice.savings().stream()
                        .allMatch(saving -> saving.room()
                                .filter(room -> room.smallerBlock() == 0)
                                .isPresent());
    }

    private static long distance(Advice advice) {
        return advice.savings()
                .getFirst()
                .room()
                .filter(room -> room.smallerBlock() > 0)
                .map(Saving.Room::membersOver)
                .orElse(Long.MAX_VALUE);
    }

    private static String remark(Advice advice) {
        return advice.subject().isOpenEnded()
                ? "flexible array"
                : switch (advice.search()) {
                    case MINIMAL ->
                        advice.subject() instanceof LaidOutObjCClass one
                                        && one.declaration().storage() == ObjCClass.External.SWIFT
                                ? "Swift, sized at run time"
                                : "";
                    case UNION -> "";
                    case IMPORTED -> "imported from C";
                    case COMPILER -> "no order tried";
                    case PACKED -> "packed";
                    case REGISTERS -> "may be registers";
                    case SEPARATED -> "keeps members apart";
                    case HOLDER_GROWS -> "a holder would grow";
                    case PINNED -> "pinned";
                    case BOUND_NOT_MET -> "not every order tried";
                };
    }

    private static String name(Advice advice, Saving saving) {
        return saving.now().target().equals(advice.subject().target())
                ? advice.subject().name() + (saving.now().caveats().isExact() ? "" : " (not exact)")
                : "";
    }

    private void printSuggestion(Advice advice, int targets) {
        Suggestion suggestion = Suggestion.of(advice);
        out.println(style.bold(advice.subject().name()) + "  "
                + style.dim(advice.subject().location().toString())
                + (advice.savings().size() == targets
                        ? ""
                        : advice.savings().stream()
                                .map(saving -> saving.now().target().name())
                                .collect(joining(", ", "  on ", ""))));
        Stream.of(
                        CaveatWords.sentences(advice.subject().caveats()),
                        List.of(AuditWords.verdict(advice)),
                        advice.savings().stream()
                                .flatMap(saving -> AuditWords.carried(saving)
                                        .map(sentence -> (advice.savings().size() > 1
                                                        ? saving.now().target() + ": "
                                                        : "")
                                                + sentence)
                                        .stream())
                                .toList(),
                        suggestion.cautions())
                .flatMap(List::stream)
                .forEach(sentence -> Table.paragraph(out, INDENT, sentence));
        out.println(suggestion.declaration().indent(4));
    }

    private void printVerdict(AuditResult result) {
        List<Change> notes = result.gate().with(Change.Effect.NOTE);
        notes.stream().limit(MAX_NOTES).forEach(change -> printChange(style.notable("note"), change));
        if (notes.size() > MAX_NOTES) {
            out.println(Words.count(notes.size() - MAX_NOTES, "more note") + " are in --format json.");
        }
        VerdictReport report = new VerdictReport(result.verdict());
        report.printOmissions(out);
        result.gate().with(Change.Effect.FAILS).forEach(change -> printChange(style.bad("error"), change));
        out.println(report.paint(AuditWords.conclusion(result), style));
    }

    private void printChange(String severity, Change change) {
        Table.paragraph(out, "", severity + ": " + AuditWords.heading(change));
        change.members().forEach(line -> out.println(INDENT + line));
    }
}
