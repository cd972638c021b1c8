package dev.truesize.generate;

import dev.truesize.report.Json;
import dev.truesize.report.Style;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the command made.
 *
 * @param folder where the files were written; null if they were not
 */
public record GenerateReport(
        JavaGenerator.Generated generated, @Nullable Path folder) {
    public void printText(PrintWriter out, Style style) {
        generated
                .sources()
                .forEach((path, text) -> out.println(
                        folder == null
                                ? style.dim("// " + path) + "\n" + text
                                : folder.resolve(path).toString()));
    }

    /** For standard error, as standard output may be Java. */
    public List<String> warnings() {
        return Stream.concat(
                        generated.leftOut().entrySet().stream()
                                .map(one -> "left out " + one.getKey() + ": " + one.getValue()),
                        generated.notes().stream())
                .toList();
    }

    public void printJson(PrintWriter out) {
        Json.document(
                out,
                json -> json.objects(
                                "files",
                                List.copyOf(generated.sources().keySet()),
                                path -> json.put(
                                                "path",
                                                folder == null
                                                        ? path
                                                        : folder.resolve(path).toString())
                                        .put(
                                                "source",
                                                folder == null
                                                        ? generated.sources().get(path)
                                                        : null))
                        .objects(
                                "leftOut",
                                List.copyOf(generated.leftOut().entrySet()),
                                one -> json.put("name", one.getKey()).put("reason", one.getValue()))
                        .strings("notes", generated.notes()));
    }
}
