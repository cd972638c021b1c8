package dev.truesize.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Builds the programs in the resources' profile folder, and profiles them. */
record Programs(Path folder) {
    static Path source(String name) {
        return Tools.resource("profile/" + name);
    }

    /** {@code compiler} is gcc or clang. The source's name decides the language. */
    Path build(String compiler, Path source, String... flags) {
        Tools.needLinux();
        boolean isCpp = source.toString().endsWith(".cpp");
        List<Object> driver = compiler.equals("gcc")
                ? List.of(Tools.program(isCpp ? "g++" : "gcc"))
                : List.of(Tools.clang().executable(), isCpp ? "--driver-mode=g++" : "--driver-mode=gcc");
        Path program =
                folder.resolve("program-" + Host.entries(folder, "program-").size());
        Tools.succeed(
                driver,
                "-g",
                "-w",
                "-pthread",
                isCpp ? List.of("-std=c++17") : List.of(),
                source,
                List.of(flags),
                "-o",
                program);
        return program;
    }

    static Truesize.Run profile(Object... args) {
        return profile(Host.current(), args);
    }

    /** The JSON report, which goes to standard error, as the run's output. */
    static Truesize.Run profile(Host host, Object... args) {
        Truesize.Run run = Truesize.run(host, "", "profile", "--format", "json", List.of(args));
        assertThat(run.out()).isEmpty();
        return new Truesize.Run(run.exitCode(), run.err(), run.err());
    }

    static Map<String, Long> instances(Truesize.Run run) {
        return Truesize.objects(run.json(), "types").stream()
                .collect(Collectors.toMap(type -> type.get("name").getAsString(), type -> number(type, "instances")));
    }

    static long number(JsonObject object, String key) {
        return object.get(key).getAsLong();
    }
}
