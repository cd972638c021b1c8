package dev.truesize.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.truesize.audit.fix.Rewrite;
import dev.truesize.audit.safety.Outcome;
import dev.truesize.model.Location;
import dev.truesize.model.use.FileFact;
import dev.truesize.report.Json;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.Words;
import dev.truesize.toolchain.process.UserFiles;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What {@code --fix} did, or what {@code --format diff} would. */
public record RewriteReport(Rewrite rewrite) {
    private static final int CONTEXT_LINES = 3;
    private static final int MAX_NAMES = 6;

    public void printText(PrintWriter out, Style style) {
        boolean targets = rewrite.reordered().stream()
                        .flatMap(one -> one.sizes().stream())
                        .map(Rewrite.Sizes::target)
                        .distinct()
                        .count()
                > 1;
        Table table = new Table("<<>><");
        table.row(style::dim, "type", targets ? "target" : "", "size", "block", "moved");
        for (Rewrite.Reordered one : rewrite.reordered()) {
            for (Rewrite.Sizes sizes : one.sizes()) {
                boolean first = sizes.equals(one.sizes().getFirst());
                table.row(
                        first ? one.type() : "",
                        targets ? sizes.target().name() : "",
                        AuditWords.fromTo(Long.toString(sizes.before()), Long.toString(sizes.after())),
                        sizes.blockBefore() == 0
                                ? "?"
                                : AuditWords.fromTo(
                                        Long.toString(sizes.blockBefore()), Long.toString(sizes.blockAfter())),
                        !first
                                ? ""
                                : one.moved().size() > 2
                                        ? Words.count(one.moved().size(), "member")
                                        : String.join(", ", one.moved()));
            }
        }
        if (!rewrite.reordered().isEmpty()) {
            out.println(style.bold("Reordered, and confirmed by the compiler"));
            table.print(out, "  ");
            out.println();
        }
        printList(
                "In doubt, and reordered all the same",
                rewrite.reordered().stream()
                        .flatMap(one -> one.outcome() instanceof Outcome.InDoubt doubt
                                ? Stream.of(line(one.type(), one.location(), doubt.reason()))
                                : Stream.empty()),
                out,
                style);
        for (Rewrite.Cause cause : Rewrite.Cause.values()) {
            printList(
                    switch (cause) {
                        case IN_DOUBT -> "Left alone, in doubt. --unsafe-fixes reorders these too";
                        case WOULD_BREAK -> "Left alone, as a new order would break the code";
                        case OTHER -> "Left alone for other reasons";
                    },
                    leftAlone(cause).map(one -> line(one.type(), one.location(), one.reason())),
                    out,
                    style);
        }
        cautions().forEach(line -> Table.paragraph(out, "", line));
        long doubts = leftAlone(Rewrite.Cause.IN_DOUBT).count();
        out.println(Words.count(rewrite.reordered().size(), "type") + " reordered in "
                + Words.count(rewrite.files().size(), "file") + ", and "
                + Words.number(rewrite.leftAlone().size()) + " left alone"
                + (doubts == 0 ? "." : ", " + Words.number(doubts) + " of them only in doubt."));
    }

    private Stream<Rewrite.LeftAlone> leftAlone(Rewrite.Cause cause) {
        return rewrite.leftAlone().stream().filter(one -> one.cause() == cause);
    }

    private static String line(String type, Location location, String reason) {
        return type + " (" + location + "): " + reason;
    }

    private static void printList(String title, Stream<String> entries, PrintWriter out, Style style) {
        List<String> lines = entries.toList();
        if (!lines.isEmpty()) {
            out.println(style.bold(title));
            lines.forEach(line -> Table.paragraph(out, "  ", line));
            out.println();
        }
    }

    private List<String> cautions() {
        List<String> unused = rewrite.reordered().stream()
                .filter(one -> one.outcome() instanceof Outcome.Safe safe && !safe.seenInUse())
                .map(Rewrite.Reordered::type)
                .toList();
        List<String> cautions = new ArrayList<>();
        if (!unused.isEmpty()) {
            cautions.add("No use of " + Words.some(unused, MAX_NAMES)
                    + " was seen, as only a header was read. Give the whole project to have the uses checked.");
        }
        if (!rewrite.reordered().isEmpty() && !rewrite.missingFlags().isEmpty()) {
            List<String> flags = rewrite.missingFlags().stream()
                    .map(missing -> missing.flag() + " (" + missing.location() + ")")
                    .toList();
            cautions.add("The sizes are those without " + Words.some(flags, MAX_NAMES)
                    + ". Give your build's flags after --, or name its compile_commands.json.");
        }
        if (leftAlone(Rewrite.Cause.IN_DOUBT).findAny().isPresent()
                && !rewrite.uncompiled().isEmpty()) {
            FileFact.Uncompiled first = rewrite.uncompiled().getFirst();
            long files = rewrite.uncompiled().stream()
                    .map(one -> one.location().file())
                    .distinct()
                    .count();
            cautions.add(Words.count(files, "file")
                    + " did not compile as written, which casts doubt on all that is named there. The first is "
                    + first.location() + ": " + first.cause()
                    + ". Give headers with -I or --sysroot, and flags after --"
                    + (first.location().file().matches(".*\\.mm?") ? ", such as -fno-objc-arc." : "."));
        }
        if (unused.size() < rewrite.reordered().size()) {
            cautions.add(
                    "truesize cannot see code outside the project. Rebuild all that includes these files, and run your tests.");
        }
        return cautions;
    }

    void put(Json json) {
        json.object(
                "fix",
                () -> json.strings(
                                "files",
                                rewrite.files().stream()
                                        .map(file -> name(file.path()))
                                        .toList())
                        .objects(
                                "reordered",
                                rewrite.reordered(),
                                one -> json.put("name", one.type())
                                        .put("file", one.location().file())
                                        .put("line", one.location().line())
                                        .put("outcome", one.outcome() instanceof Outcome.InDoubt ? "in-doubt" : "safe")
                                        .put(
                                                "doubt",
                                                one.outcome() instanceof Outcome.InDoubt doubt ? doubt.reason() : null)
                                        .strings("moved", one.moved())
                                        .objects(
                                                "targets",
                                                one.sizes(),
                                                sizes -> json.put(
                                                                "target",
                                                                sizes.target().name())
                                                        .put("size", sizes.before())
                                                        .put("newSize", sizes.after())))
                        .objects(
                                "leftAlone",
                                rewrite.leftAlone(),
                                one -> json.put("name", one.type())
                                        .put("file", one.location().file())
                                        .put("line", one.location().line())
                                        .put(
                                                "outcome",
                                                one.cause()
                                                        .name()
                                                        .toLowerCase(Locale.ROOT)
                                                        .replace('_', '-'))
                                        .put("reason", one.reason()))
                        .strings("cautions", cautions()));
    }

    /** For {@code git apply} or {@code patch -p1}. It has the files' own bytes, whatever their encoding. */
    public byte[] patch() {
        StringBuilder patch = new StringBuilder();
        for (Rewrite.File file : rewrite.files()) {
            String name = new String(name(file.path()).getBytes(UTF_8), ISO_8859_1).replaceFirst("^/", "");
            List<String> before = lines(file.before());
            for (String line : UnifiedDiffUtils.generateUnifiedDiff(
                    header("a/" + name),
                    header("b/" + name),
                    before,
                    DiffUtils.diff(before, lines(file.after())),
                    CONTEXT_LINES)) {
                patch.append(line)
                        .append(
                                line.endsWith("\n")
                                        ? ""
                                        : line.startsWith("@@") ? "\n" : "\n\\ No newline at end of file\n");
            }
        }
        return patch.toString().getBytes(ISO_8859_1);
    }

    /** As git writes a name: quoted where it has a tab or a line break, and ended by a tab where it has a space. */
    private static String header(String name) {
        String escaped =
                name.replaceAll("[\"\\\\]", "\\\\$0").replace("\t", "\\t").replace("\n", "\\n");
        return (escaped.equals(name) ? name : '"' + escaped + '"') + (name.contains(" ") ? "\t\n" : "\n");
    }

    private static List<String> lines(String text) {
        return List.of(text.split("(?<=\n)"));
    }

    private static String name(Path file) {
        Path here = UserFiles.realPath(Path.of(""));
        return (file.startsWith(here) ? here.relativize(file) : file).toString();
    }
}
