package dev.truesize.profile.output;

import dev.truesize.profile.result.Profile;
import dev.truesize.profile.result.ProfileResult;
import dev.truesize.profile.result.Remedy;
import dev.truesize.profile.result.Usage;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.VerdictReport;
import dev.truesize.report.Words;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A profile as text. Each list is cut to its largest rows, which JSON and HTML are not. */
public final class ProfileText {
    private static final String INDENT = "  ";
    private static final int MAX_TYPES = 15;
    private static final int MAX_SITES = 8;
    private static final int MAX_REMEDIES = 6;

    /** A remedy that saves less than one in this many bytes of the heap is left out. */
    private static final int SMALLEST_SHARE = 1000;

    private final ProfileResult result;
    private final Profile profile;
    private final ProfileWords words;
    private final PrintWriter out;
    private final Style style;

    public ProfileText(ProfileResult result, PrintWriter out, Style style) {
        this.result = result;
        this.profile = result.profile();
        this.words = new ProfileWords(result);
        this.out = out;
        this.style = style;
    }

    public void print() {
        Table.paragraph(out, "", words.heading());
        if (result.earlier() != null) {
            printChanges(result.earlier());
        }
        printTypes();
        printUntyped();
        if (profile.untypedUsage().blockBytes() > profile.typedUsage().blockBytes()) {
            printSizeClasses();
        }
        if (profile.usage().blocks() > 0) {
            printRemedies();
            printEstimates();
        }
        out.println();
        Stream.concat(words.differences().stream(), words.remarks().stream())
                .forEach(line -> Table.paragraph(out, "", line));
        out.println(new VerdictReport(result.verdict()).paint(words.conclusion(), style));
    }

    private void printChanges(Profile earlier) {
        Table table = table("<>>>>", "type", "size", "instances", "bytes", "change");
        section(
                words.against(earlier),
                table,
                result.changes(),
                MAX_TYPES,
                change -> table.row(
                        change.name(),
                        change.name().equals(ProfileResult.UNTYPED)
                                ? ""
                                : ProfileWords.fromTo(
                                        change.before().size(), change.after().size()),
                        change.name().equals(ProfileResult.UNTYPED)
                                ? ""
                                : ProfileWords.fromTo(
                                        change.before().instances(),
                                        change.after().instances()),
                        ProfileWords.fromTo(
                                change.before().blockBytes(), change.after().blockBytes()),
                        ProfileWords.signed(change.blockBytes())));
    }

    private void printTypes() {
        Table table = table("<>>>>>>>", "type", "size", "instances", "bytes", "share", "data", "padding", "rounding");
        if (!profile.types().isEmpty()) {
            section(
                    "By type: " + words.share(profile.typedUsage().blockBytes()),
                    table,
                    profile.types(),
                    MAX_TYPES,
                    type -> table.row(
                            type.name(),
                            Words.number(type.size()),
                            Words.number(type.instances()),
                            Words.number(type.usage().blockBytes()),
                            words.share(type.usage().blockBytes()),
                            Words.number(type.dataBytes()),
                            Words.number(type.paddingBytes()),
                            Words.number(type.usage().roundingBytes())));
        }
    }

    private void printUntyped() {
        Table table = table("<>>>>>", "site", "blocks", "bytes", "share", "requested", "rounding");
        if (!profile.untyped().isEmpty()) {
            section(
                    "Without a known type, by site: "
                            + words.share(profile.untypedUsage().blockBytes()),
                    table,
                    profile.untyped(),
                    MAX_SITES,
                    site -> addUsage(table, site.site(), site.usage()));
        }
    }

    private void printSizeClasses() {
        Table table = table(">>>>>>", "size", "blocks", "bytes", "share", "requested", "rounding");
        section(
                "The whole heap, by size class",
                table,
                profile.sizeClasses(),
                MAX_SITES,
                size -> addUsage(table, Words.number(size.blockSize()), size.usage()));
    }

    private void addUsage(Table table, String label, Usage usage) {
        table.row(
                label,
                Words.number(usage.blocks()),
                Words.number(usage.blockBytes()),
                words.share(usage.blockBytes()),
                Words.number(usage.requestedBytes()),
                Words.number(usage.roundingBytes()));
    }

    private void printRemedies() {
        List<Remedy> shown = profile.remedies().stream()
                .filter(remedy ->
                        remedy.savedBytes() * SMALLEST_SHARE >= profile.usage().blockBytes())
                .limit(MAX_REMEDIES)
                .toList();
        title(
                shown.isEmpty()
                        ? "No change that truesize knows would save a thousandth of this heap."
                        : "What would help");
        for (Remedy remedy : shown) {
            out.println(INDENT
                    + style.good(
                            Words.count(remedy.savedBytes(), "byte") + " (" + words.share(remedy.savedBytes()) + ")")
                    + "  " + remedy.subject());
            Table.wrap(remedy.change(), 2 * INDENT.length()).forEach(line -> out.println(INDENT + INDENT + line));
        }
        if (shown.stream().anyMatch(remedy -> remedy.kind() == Remedy.Kind.NARROW)) {
            footnote(ProfileWords.ONE_RUN);
        }
    }

    /** Allocators that come to the same sum share a row. */
    private void printEstimates() {
        Map<Long, List<String>> names = profile.estimates().stream()
                .collect(Collectors.groupingBy(
                        Profile.Estimate::blockBytes,
                        TreeMap::new,
                        Collectors.mapping(Profile.Estimate::allocator, Collectors.toList())));
        Table table = new Table(">><");
        names.forEach(
                (bytes, allocators) -> table.row(Words.number(bytes), words.share(bytes), Words.some(allocators, 3)));
        title("The same requests under each allocator");
        table.print(out, INDENT);
        footnote(ProfileWords.ESTIMATES);
    }

    private Table table(String alignments, String... headings) {
        Table table = new Table(alignments);
        table.row(style::dim, headings);
        return table;
    }

    private <T> void section(String title, Table table, List<T> items, int most, Consumer<T> addRow) {
        title(title);
        items.stream().limit(most).forEach(addRow);
        if (items.size() > most) {
            table.span(style::dim, "and " + Words.number(items.size() - most) + " more, which --format json lists");
        }
        if (!items.isEmpty()) {
            table.print(out, INDENT);
        }
    }

    private void title(String text) {
        out.println();
        Table.wrap(text, 0).forEach(line -> out.println(style.bold(line)));
    }

    private void footnote(String text) {
        Table.wrap(text, INDENT.length()).forEach(line -> out.println(INDENT + style.dim(line)));
    }
}
