package dev.truesize.check.styles;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Some Java and some C in a folder, and the jars that the Java needs. */
record Project(Path folder, List<Path> jars) {
    Project(Path folder) {
        this(folder, List.of());
    }

    /** Compiles one more file, with those before it. */
    Project java(String file, String text) {
        Tools.write(folder.resolve("src").resolve(file), text);
        Tools.javac(folder.resolve("src"), "-cp", classPath(), "-Xlint:-path,-restricted,-classfile");
        return this;
    }

    Path classes() {
        return folder.resolve("src-classes");
    }

    String classPath() {
        return Stream.concat(Stream.of(classes()), jars.stream())
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
    }

    Path c(String file, String text) {
        return Tools.write(folder.resolve(file), text);
    }

    Truesize.Run check(Object... args) {
        return Truesize.run("check", "-cp", classPath(), "--format", "json", List.of(args));
    }

    /** Each as {@code SOURCE: SEVERITY, GRADE}. */
    static List<String> findings(Truesize.Run run, String target) {
        return Truesize.objects(run.json(), "findings").stream()
                .filter(one -> text(one, "target").equals(target))
                .map(one -> text(one, "layout") + ": " + text(one, "severity") + ", " + text(one, "grade"))
                .toList();
    }

    /** Each as {@code SOURCE=C NAME}, for {@code functions}, {@code constants} or {@code layouts}. */
    static List<String> compared(Truesize.Run run, String key) {
        return Truesize.objects(run.json(), key).stream()
                .filter(one -> !text(one, "status").equals("not checked"))
                .map(one -> text(one, "layout") + "=" + text(one, "type"))
                .distinct()
                .toList();
    }

    /** Each as {@code NAME: REASON}. */
    static List<String> omitted(Truesize.Run run) {
        return Truesize.objects(run.json().getAsJsonObject("account"), "omissions").stream()
                .map(one -> text(one, "name") + ": " + text(one, "reason"))
                .distinct()
                .toList();
    }

    private static String text(JsonObject object, String key) {
        return object.get(key).getAsString();
    }
}
