package dev.truesize.generate;

import dev.truesize.report.Json;
import dev.truesize.report.Style;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Generated sources by path: their names if they were written, or else their text.
 *
 * @param folder where they were written; null if nowhere
 */
public record GenerateReport(
        Map<String, String> sources, @Nullable Path folder) {
    public void printText(PrintWriter out, Style style) {
        sources.forEach((path, text) -> out.println(
                folder == null
                        ? style.dim("// " + path) + "\n" + text
                        : folder.resolve(path).toString()));
    }

    public void printJson(PrintWriter out) {
        Json.document(
                out,
                json -> json.objects(
                        "files",
                        List.copyOf(sources.keySet()),
                        path -> json.put(
                                        "path",
                                        folder == null
                                                ? path
                                                : folder.resolve(path).toString())
                                .put("source", folder == null ? sources.get(path) : null)));
    }
}
