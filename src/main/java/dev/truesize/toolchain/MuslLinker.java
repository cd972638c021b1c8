package dev.truesize.toolchain;

import dev.truesize.target.Target;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Links programs with musl through zig, which builds that library from source the first time. Thread-safe. */
final class MuslLinker {
    /** The build takes a minute and a half on two idle cores. */
    private static final Duration BUILD_LIMIT = Duration.ofMinutes(30);

    private final Workspace workspace;
    private final Set<Target> built = new HashSet<>();

    MuslLinker(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Returns once zig has the library, so that the command fits in the usual time limit. */
    synchronized List<String> linkCommand(Target target, List<String> inputs, Path program) {
        if (!built.contains(target)) {
            buildLibrary(target);
            built.add(target);
        }
        return command(target, inputs, program);
    }

    /** Links an empty program. If that fails, the real link will fail too, and say why. */
    private void buildLibrary(Target target) {
        workspace.progress(target + ": zig is building musl, which takes minutes the first time");
        Path source = workspace.write("empty.c", "int main(void) { return 0; }\n");
        workspace.run(
                command(target, List.of(source.toString()), source.resolveSibling("empty")),
                Collections.max(List.of(BUILD_LIMIT, workspace.timeout())));
        workspace.progress(target + ": linking with musl");
    }

    private List<String> command(Target target, List<String> inputs, Path program) {
        String zig = workspace.host().program("zig").orElseThrow().toString();
        return Stream.of(
                        List.of(zig, "cc", "-target", target.triple()),
                        List.of("-fno-builtin", "-fno-sanitize=undefined", "-Wl,--gc-sections"),
                        inputs,
                        List.of("-o", program.toString()))
                .flatMap(List::stream)
                .toList();
    }
}
