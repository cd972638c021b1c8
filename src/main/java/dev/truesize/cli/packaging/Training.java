package dev.truesize.cli.packaging;

import dev.truesize.cli.Main;
import dev.truesize.cli.Terminal;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.toolchain.process.Workspace;
import dev.truesize.verify.random.Dialect;
import dev.truesize.verify.random.RandomRecords;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Runs the usual commands once, so that the JVM can save what they load and link. {@code lib/build-cache.sh} starts it. */
public final class Training {
    private static final int MANY_RECORDS = 2000;

    private Training() {}

    public static void main(String[] args) {
        Terminal system = Terminal.system();
        String records = Toolchain.nativeText("suite/records.h");
        // The JVM notes which methods grow hot, and in later runs compiles those methods while the parser works.
        String many = new RandomRecords(1, Targets.X86_64_LINUX, Dialect.CLANG_BEFORE_19).source(MANY_RECORDS);
        String classes = Toolchain.nativeText("suite/classes.m");
        // A command that fails here, for want of clang, only starts more slowly later.
        try (Workspace workspace = new Workspace(system.host(), Duration.ofMinutes(1))) {
            String header = workspace.write("records.h", records).toString();
            String objects = workspace.write("classes.m", classes).toString();
            for (List<String> command : List.of(
                    List.of("show", header),
                    List.of("show", workspace.write("many.h", many).toString(), "--all", "--format", "json"),
                    List.of("show", objects, "--explain"),
                    List.of("audit", header),
                    List.of("diff", header, header),
                    List.of("verify"),
                    List.of(
                            "profile",
                            "--output",
                            workspace.newFile("report").toString(),
                            "--",
                            allocatingProgram(workspace)),
                    List.of("malloc", "24"),
                    List.of("--help"))) {
                Terminal silent =
                        new Terminal(system.in(), OutputStream.nullOutputStream(), system.err(), false, system.host());
                var _ = Parallel.start(() -> Main.run(command, silent)).get();
            }
        }
    }

    /** Its path, where there is nothing if it cannot be built. */
    private static String allocatingProgram(Workspace workspace) {
        String program = workspace.newFile("list").toString();
        Path source = workspace.write("list.c", """
                #include <stdlib.h>
                struct node { char kind; struct node *next; long key; char mark; } *head;
                int main(void) {
                    for (int i = 0; i < 1000; i++) {
                        struct node *node = calloc(1, sizeof *node);
                        *node = (struct node){1, head, i};
                        head = node;
                    }
                }
                """);
        workspace.ask("cc", "-g", "-O1", source.toString(), "-o", program);
        return program;
    }
}
