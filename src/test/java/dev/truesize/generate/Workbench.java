package dev.truesize.generate;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;

/** A folder in which a test generates bindings, checks them against their header, and runs a program on them. */
record Workbench(Path folder) {
    static final String TARGETS = "arm64-macos,x86_64-linux,arm64-linux,i386-linux,x86_64-windows";

    /** The host, and a target on which {@code long} has another size. */
    static final String TWO_TARGETS = Tools.HOST + ",x86_64-windows";

    Path write(String name, String text) {
        return Tools.write(folder.resolve(name), text);
    }

    Path sources() {
        return folder.resolve("src");
    }

    Path library(String source) {
        Tools.needLinux();
        Path library = folder.resolve("libtest.so");
        Tools.succeed(Tools.clang().executable(), "-O2", "-shared", "-fPIC", "-o", library, write("test.c", source));
        return library;
    }

    Truesize.Run generate(Object... arguments) {
        return Truesize.run("generate", List.of(arguments), "--output", sources())
                .exits(0);
    }

    /** Compiles what was generated, with a class {@code Program} that runs these statements. */
    Path compileWith(String statements) {
        write("src/Program.java", """
                import java.lang.foreign.*;
                @java.lang.SuppressWarnings("restricted")
                class Program {
                    static void print(java.lang.Object value) { java.lang.System.out.println(value); }
                    static void attempt(java.lang.Runnable step) {
                        try { step.run(); } catch (java.lang.RuntimeException e) { print(e.getClass().getSimpleName()); }
                    }
                    public static void main(java.lang.String[] args) { try (var arena = java.lang.foreign.Arena.ofConfined()) { arena.allocate(1); %s } }
                }
                """.formatted(statements));
        return Tools.javac(sources());
    }

    /** The report of {@code check --strict}, which must have found nothing. */
    static JsonObject check(Path header, Path classes, String targets) {
        Truesize.Run run =
                Truesize.run("check", header, "-cp", classes, "--target", targets, "--strict", "--format", "json");
        assertThat(run.json().getAsJsonArray("findings")).isEmpty();
        assertThat(run.exitCode()).as("%s", run.json().get("account")).isZero();
        return run.json();
    }

    static String run(Path classes) {
        return Tools.succeed(
                Tools.java(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                classes,
                "Program");
    }
}
