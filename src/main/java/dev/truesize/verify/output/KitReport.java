package dev.truesize.verify.output;

import dev.truesize.report.Json;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.target.Target;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;

/** The kit that was written, and what to do with it. */
public record KitReport(Path folder, List<String> files, List<Target> targets) {
    public void printText(PrintWriter out, Style style) {
        Table.paragraph(out, "", "Wrote " + style.bold(folder.toString()) + " for " + String.join(", ", names()) + ".");
        out.println("On the device:  make run > recording.txt");
        out.println("In an app:      add every file but main.c, and call truesize_record()");
        out.println("Then here:      the same command, with --replay recording.txt in place of --kit");
    }

    public void printJson(PrintWriter out) {
        Json.document(
                out,
                json -> json.put("kit", folder.toString())
                        .strings("targets", names())
                        .strings("files", files));
    }

    private List<String> names() {
        return targets.stream().map(Target::name).toList();
    }
}
