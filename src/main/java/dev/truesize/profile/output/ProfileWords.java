package dev.truesize.profile.output;

import static java.util.Objects.requireNonNullElse;

import dev.truesize.profile.result.ModelCheck;
import dev.truesize.profile.result.Moment;
import dev.truesize.profile.result.Profile;
import dev.truesize.profile.result.ProfileResult;
import dev.truesize.profile.result.Usage;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** The sentences that a profile's text and its page share. */
record ProfileWords(ProfileResult result) {
    static final String ESTIMATES =
            "These are sums of blocks, by each allocator's model, and not resident sizes: headers, free lists and fragmentation come on top.";
    static final String ONE_RUN =
            "What rests on values is evidence from one run, read when objects were freed, at exit and in samples: check that no other moment or input needs more. Two changes to one type are alternatives.";

    private static final int MAX_DIFFERENCES = 10;

    private Profile profile() {
        return result.profile();
    }

    String heading() {
        Usage usage = profile().usage();
        return "%s at %s: %s bytes in %s from %s, for %s requested. The program's exit code was %d."
                .formatted(
                        profile().program(),
                        profile().at() == Moment.PEAK ? "its peak" : "exit",
                        Words.number(usage.blockBytes()),
                        Words.count(usage.blocks(), "block"),
                        requireNonNullElse(profile().allocator(), "an unknown allocator"),
                        Words.number(usage.requestedBytes()),
                        profile().programExit());
    }

    String share(long bytes) {
        return String.format(
                Locale.ROOT,
                "%.1f%%",
                100.0 * bytes / Math.max(1, profile().usage().blockBytes()));
    }

    static String signed(long value) {
        return (value > 0 ? "+" : "") + Words.number(value);
    }

    static String fromTo(long before, long after) {
        return before == after ? Words.number(after) : Words.number(before) + " -> " + Words.number(after);
    }

    /** How the whole heap differs from an earlier one, and why the two may not be comparable. */
    String against(Profile earlier) {
        long before = earlier.usage().blockBytes();
        long after = profile().usage().blockBytes();
        boolean isAlike = earlier.at() == profile().at()
                && Objects.equals(earlier.allocator(), profile().allocator());
        return String.format(
                        Locale.ROOT,
                        "Against the earlier profile: %s bytes of blocks, %s (%+.1f%%).",
                        fromTo(before, after),
                        signed(after - before),
                        100.0 * (after - before) / Math.max(1, before))
                + (isAlike
                        ? ""
                        : " That one was taken at " + earlier.at().label() + " under "
                                + requireNonNullElse(earlier.allocator(), "an unknown allocator") + ".")
                + (earlier.check().gaps().stream().anyMatch(ModelCheck.Gap::essential)
                        ? " That one is incomplete."
                        : "");
    }

    List<String> differences() {
        return profile().check().differences().stream()
                .limit(MAX_DIFFERENCES)
                .map(one -> "%s of %s bytes got %s, and the model says %s."
                        .formatted(
                                Words.count(one.blocks(), "request"),
                                Words.number(one.request()),
                                Words.number(one.measured()),
                                Words.number(one.predicted())))
                .toList();
    }

    List<String> remarks() {
        long remainders = profile().check().remainders();
        return Stream.of(
                        profile().notes(),
                        remainders == 0
                                ? List.<String>of()
                                : List.of(
                                        "Over the run, " + Words.count(remainders, "block")
                                                + " got 16 bytes more, which glibc gives when the rest of a free chunk is too small to keep."),
                        new VerdictReport(result.verdict()).omissions())
                .flatMap(List::stream)
                .toList();
    }

    String conclusion() {
        ModelCheck check = profile().check();
        String blocks = Words.count(check.compared(), "block") + " of the whole run";
        String compared = check.differences().isEmpty()
                ? blocks + " as the model predicts"
                : Words.number(check.differing()) + " of " + blocks + " not as the model predicts";
        // After a number of blocks, a bare number of gaps would be read as blocks too.
        return check.gaps().isEmpty()
                ? new VerdictReport(result.verdict()).conclusion(compared)
                : result.verdict().outcome() + ": " + compared + "; not compared: "
                        + Words.some(
                                check.gaps().stream().map(ModelCheck.Gap::item).toList(), 1) + ".";
    }
}
