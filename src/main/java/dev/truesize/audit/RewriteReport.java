package dev.truesize.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.truesize.audit.fix.Rewrite;
import dev.truesize.report.Json;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.Words;
import dev.truesize.toolchain.process.UserFiles;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;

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
        if (!rewrite.leftAlone().isEmpty()) {
            out.println(style.bold("Left alone"));
            rewrite.leftAlone()
                    .forEach(one ->
                            Table.paragraph(out, "  ", one.type() + " (" + one.location() + "): " + one.reason()));
            out.println();
        }
        cautions().forEach(line -> Table.paragraph(out, "", line));
        out.println(Words.count(rewrite.reordered().size(), "type") + " reordered in "
                + Words.count(rewrite.files().size(), "file") + ", and "
                + Words.number(rewrite.leftAlone().size()) + " left alone.");
    }

    private List<String> cautions() {
        return rewrite.files().isEmpty()
                ? List.of()
                : rewrite.unreadFiles().isEmpty()
                        ? List.of(Rewrite.UNSEEN)
                        : List.of(
                                Rewrite.UNSEEN,
                                "Nor could it read all the code of " + Words.some(rewrite.unreadFiles(), MAX_NAMES)
                                        + ".");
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
                                        .put("reason", one.reason()))
                        .strings("cautions", cautions()));
    }

    /** For {@code git apply} or {@code patch -p1}. It has the files' own bytes, whatever their encoding. */
    public byte[] patch() {
        StringBuilder patch = new StringBuilder();
        for (Rewrite.File file : rewrite.files()) {
            String name = new String(name(file.path()).getBytes(UTF_8), ISO_8859_1).replaceFirst("^/", "")
                    + (file.path().toString().contains(" ") ? "\t" : "");
            List<String> before = lines(file.before());
            for (String line : UnifiedDiffUtils.generateUnifiedDiff(
                    "a/" + name + "\n",
                    "b/" + name + "\n",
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

    private static List<String> lines(String text) {
        return List.of(text.split("(?<=\n)"));
    }

    private static String name(Path file) {
        Path here = UserFiles.realPath(Path.of(""));
        return (file.startsWith(here) ? here.relativize(file) : file).toString();
    }
}
