package dev.truesize.audit.safety;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Writes a small project, and asks --fix about one type in it. */
abstract class Outcomes {
    static final String LOOSE = "struct s { char a; long b; char c; };\n";

    @TempDir
    Path folder;

    /** Names and texts alternate. */
    Path project(String... files) {
        for (int i = 0; i < files.length; i += 2) {
            Tools.write(folder.resolve(files[i]), files[i + 1]);
        }
        return folder;
    }

    /** The outcome of {@code struct s}, and the reason for it. */
    String outcome(Path input, Object... more) {
        return outcomeOf("struct s", input, more);
    }

    String outcomeOf(String name, Path input, Object... more) {
        JsonObject fix = Truesize.run("audit", input, "--fix", "--format", "json", List.of(more))
                .exits(0)
                .json()
                .getAsJsonObject("fix");
        return Stream.of("reordered", "leftAlone")
                .flatMap(list -> Truesize.objects(fix, list).stream())
                .filter(type -> type.get("name").getAsString().equals(name))
                .map(type -> type.get("outcome").getAsString()
                        + (type.has("reason") ? ": " + type.get("reason").getAsString() : ""))
                .collect(joining("\n"))
                .replace(folder + "/", "");
    }
}
