package dev.truesize.audit;

import static java.util.stream.Collectors.joining;

import dev.truesize.advice.Advice;
import dev.truesize.advice.FalseSharing;
import dev.truesize.advice.LargeCase;
import dev.truesize.advice.Saving;
import dev.truesize.audit.gate.Change;
import dev.truesize.audit.gate.Gate;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Prediction;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Range;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import dev.truesize.report.sheet.CaveatWords;
import dev.truesize.report.sheet.Sheet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The sentences of an audit, which its text and its page share. */
public final class AuditWords {
    private static final int MAX_NAMES = 8;
    private static final int MAX_CONTAINERS = 3;

    private AuditWords() {}

    /** What each target comes to, and the notes. */
    public static List<String> summary(Audit audit) {
        List<String> lines = new ArrayList<>();
        for (Prediction prediction : audit.predictions()) {
            List<Saving> savings = audit.on(prediction.target()).toList();
            long blocks = savings.stream().filter(saving -> saving.block() > 0).count();
            long sizes = savings.stream()
                    .filter(saving -> saving.block() == 0 && saving.size() > 0)
                    .count();
            Allocator allocator = prediction.allocator();
            List<Advice.Search> searches = audit.ranked().stream()
                    .filter(advice -> advice.savings().stream()
                            .anyMatch(saving -> saving.now().target().equals(prediction.target())))
                    .map(Advice::search)
                    .toList();
            long skipped = searches.stream().filter(Advice.Search::wasSkipped).count();
            String outcome = blocks + sizes == 0
                    ? (skipped > 0
                                    || searches.contains(Advice.Search.BOUND_NOT_MET)
                                    || searches.contains(Advice.Search.SEPARATED)
                                    || searches.contains(Advice.Search.HOLDER_GROWS)
                            ? "no better order was found."
                            : "reordering gains nothing.")
                    : allocator == null
                            ? "reordering makes " + Words.number(sizes) + " smaller. Name an --allocator to see blocks."
                            : "reordering gives " + (blocks == 0 ? "none" : Words.number(blocks)) + " a smaller block"
                                    + (sizes == 0 ? "." : ", and " + Words.number(sizes) + " only a smaller size.");
            String total = audit.uncounted() == null
                    ? ""
                    : " The live instances would take "
                            + Words.number(savings.stream().map(Saving::total).reduce(BigInteger.ZERO, BigInteger::add))
                            + " bytes less.";
            lines.add(prediction.target() + (allocator == null ? "" : " with the " + allocator.name() + " allocator")
                    + ", " + Words.count(savings.size(), "type") + ": " + outcome
                    + (skipped == 0 ? "" : " No other order was tried for " + Words.number(skipped) + " of them.")
                    + total);
        }
        lines.addAll(notes(audit));
        return lines;
    }

    /** What the reader has to know of the types, and what the counts leave out. */
    static List<String> notes(Audit audit) {
        List<String> lines = new ArrayList<>(Sheet.notes(audit.predictions()));
        audit.ranked().stream()
                .map(Advice::subject)
                .filter(type -> !type.caveats().seenBy().isEmpty())
                .forEach(type -> lines.add("note: %s (%s) has more than one form. It takes %s bytes in %s"
                        .formatted(
                                type.name(),
                                type.location(),
                                type.size(),
                                Words.some(type.caveats().seenBy(), MAX_NAMES))));
        audit.ranked().stream()
                .flatMap(advice -> advice.savings().stream())
                .map(Saving::now)
                .forEach(type -> CaveatWords.hazard(type.name(), type.target(), type.caveats())
                        .ifPresent(lines::add));
        FalseSharing sharing = new FalseSharing();
        audit.ranked().stream()
                .flatMap(advice -> advice.savings().stream())
                .map(Saving::now)
                .forEach(type -> sharing.in(type).forEach(pair -> lines.add(warning(type, pair))));
        List<String> uncounted = audit.uncounted();
        if (uncounted != null && !uncounted.isEmpty()) {
            lines.add("Counts that fit no type here: "
                    + uncounted.stream().limit(MAX_NAMES).collect(joining(", "))
                    + (uncounted.size() > MAX_NAMES
                            ? " and " + Words.number(uncounted.size() - MAX_NAMES) + " more."
                            : "."));
        }
        return lines;
    }

    static String warning(LaidOutType type, FalseSharing.Pair pair) {
        return "warning: false sharing in %s (%s) on %s: %s at %s and %s at %s share the cache line from %s to %s, despite the padding or alignment between them."
                .formatted(
                        type.name(),
                        type.location(),
                        type.target(),
                        pair.first().path(),
                        pair.first().offset(),
                        pair.second().path(),
                        pair.second().offset(),
                        pair.lineStart(),
                        pair.lineStart() + pair.lineSize() - 1);
    }

    /** Whether another order could do better. */
    public static String verdict(Advice advice) {
        LaidOutType best = advice.savings().getFirst().best();
        String moves = !advice.savesSize()
                ? "Reordering gains nothing"
                : Words.count(advice.moved().size(), "member") + (advice.moved().size() == 1 ? " moves" : " move");
        return switch (advice.search()) {
            case UNION ->
                advice.subject() instanceof LaidOutSwiftType
                        ? LargeCase.of(advice.subject())
                                .map(AuditWords::largeCase)
                                .orElse("The order of an enum's cases does not change its size.")
                        : "The order of a union's members changes nothing.";
            case IMPORTED -> "It is imported from C. To reorder it, audit its header.";
            case COMPILER -> "No other order was tried: " + whyNoOrder(advice.subject()) + ".";
            case HOLDER_GROWS -> "Its smallest order would make a type that holds it larger, so it is left alone.";
            case PINNED -> "The configuration pins its order.";
            case PACKED -> "It is packed, and left alone.";
            case REGISTERS -> "It is volatile or at a fixed address, as a device's registers are, and is left alone.";
            case SEPARATED ->
                (advice.savesSize() ? moves : "No better order was found")
                        + ". What alignment, padding or a zero-width bit-field keeps apart stays apart."
                        + (best.isSized() && Advice.lowerBound(best) < best.size()
                                ? " An order that ignores this may be smaller, but not below " + Advice.lowerBound(best)
                                        + " bytes."
                                : "");
            case BOUND_NOT_MET ->
                (advice.savesSize() ? moves : "No better order was found") + ". The members alone take "
                        + Advice.lowerBound(best)
                        + " bytes, and not every order was tried, so a smaller one may exist.";
            case MINIMAL ->
                moves
                        + (!advice.savesSize()
                                ? "."
                                : advice.savings().size() > 1
                                        ? ". No order is smaller over all these targets."
                                        : ". No order is smaller.");
        };
    }

    private static String largeCase(LargeCase large) {
        return "The case %s makes it large: its payload takes %s bytes, and no other more than %s. As an indirect case, which allocates, it would leave a stride of %s."
                .formatted(large.name(), large.size(), large.nextSize(), large.indirectStride());
    }

    static String whyNoOrder(LaidOutType type) {
        if (type instanceof LaidOutSwiftType swift && !swift.layout().isSized()) {
            return "the size of a property is unknown";
        }
        if (type.caveats().otherLanguage()) {
            return "the language is not C or C++";
        }
        if (!type.target().isKnown()) {
            return "truesize has no rules for the target";
        }
        boolean compiled =
                type instanceof LaidOutRecord one && one.declaration().role() == NamedRecord.Role.DEBUG_INFO;
        return "the model does not reproduce the compiler's layout" + (compiled ? ", which may be packed" : "");
    }

    /** Such as "56 to 32 bytes, and its block from 64 to 32". */
    static String outcome(Saving saving) {
        String block = saving.now().isOpenEnded()
                ? ", before a payload that decides the block"
                : saving.now().block() == null
                        ? ""
                        : saving.block() == 0
                                ? ", in the same block of " + block(saving.now())
                                : ", and its block from " + block(saving.now()) + " to " + block(saving.best());
        return size(saving.now()) + " to " + size(saving.best()) + " bytes" + block;
    }

    /** What the types that hold the reordered type save; empty if none saves anything. */
    static Optional<String> carried(Saving saving) {
        return saving.carried().isEmpty()
                ? Optional.empty()
                : Optional.of("It also shrinks what holds it: "
                        + saving.carried().stream()
                                .limit(MAX_CONTAINERS)
                                .map(outer -> outer.now().name() + " from " + outcome(outer))
                                .collect(joining("; "))
                        + (saving.carried().size() > MAX_CONTAINERS
                                ? "; and " + Words.number(saving.carried().size() - MAX_CONTAINERS) + " more."
                                : "."));
    }

    public static String room(Saving.Room room) {
        return Words.count(room.free(), "byte") + (room.free() == 1 ? " is" : " are") + " free to use. "
                + (room.smallerBlock() == 0
                        ? "There is no smaller block for it."
                        : "For the " + room.smallerBlock() + "-byte block, remove at least " + excess(room) + ".");
    }

    /** What stands between a type and the next smaller block. Where the members would fit, that is padding. */
    static String excess(Saving.Room room) {
        if (room.smallerBlock() == 0) {
            return "";
        }
        return room.membersOver() == 0
                ? Words.count(room.sizeOver(), "byte") + " of padding"
                : Words.count(room.membersOver(), "byte") + " of members";
    }

    static String fromTo(String before, String after) {
        return before.equals(after) ? before : before + " -> " + after;
    }

    /** Under a superclass of unknown size, only what the class adds is known. */
    static String size(LaidOutType subject) {
        return subject.isSized()
                ? Long.toString(subject.size())
                : subject.members().isEmpty()
                                || (subject instanceof LaidOutSwiftType swift
                                        && !swift.layout().isSized())
                        ? "?"
                        : "?+" + subject.size();
    }

    static String block(LaidOutType subject) {
        Range block = subject.block();
        return !subject.isAllocated() ? "-" : block == null || subject.isOpenEnded() ? "?" : Long.toString(block.min());
    }

    public static String heading(Change change) {
        return change.type() + (change.target() == null ? "" : " on " + change.target()) + ": " + change.summary();
    }

    static String conclusion(AuditResult result) {
        Gate gate = result.gate();
        int failures = gate.with(Change.Effect.FAILS).size();
        String checked = Stream.of(
                        gate.compared() == 0
                                ? ""
                                : Words.count(gate.compared(), "type") + " compared with the baseline"
                                        + (result.audit().predictions().size() > 1
                                                ? " (each once for every target)"
                                                : ""),
                        gate.limits() == 0 ? "" : Words.count(gate.limits(), "budget limit") + " checked")
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
        return new VerdictReport(result.verdict())
                .conclusion((failures == 0 ? "" : Words.count(failures, "failure") + "; ")
                        + (checked.isEmpty()
                                ? Words.count(result.verdict().compared(), "type") + " audited"
                                : checked));
    }
}
