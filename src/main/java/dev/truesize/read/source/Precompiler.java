package dev.truesize.read.source;

import dev.truesize.target.Os;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Parses Apple's frameworks once for all the files of a project that have the same flags. Thread-safe. */
final class Precompiler {
    private static final Set<String> LEFT_OUT_WITH_VALUE = Set.of("-iquote", "-include", "-imacros");

    private final Set<String> frameworks;
    private final Toolchain toolchain;
    private final Map<List<String>, Supplier<Optional<Path>>> byFlags = new ConcurrentHashMap<>();

    Precompiler(Set<String> frameworks, Toolchain toolchain) {
        this.frameworks = frameworks;
        this.toolchain = toolchain;
    }

    /** The flags that load the header; none where this file cannot use one. */
    List<String> flagsFor(Compilation compilation) {
        if (frameworks.isEmpty()
                || !compilation.unit().language().isObjC()
                || compilation.usesStandIn()
                || setsMacrosFirst(compilation.unit())) {
            return List.of();
        }
        List<String> flags = sharedFlags(compilation);
        return byFlags.computeIfAbsent(flags, _ -> Parallel.start(() -> build(compilation, flags)))
                .get()
                .map(header -> List.of("-include-pch", header.toString(), "-Xclang", "-fno-validate-pch"))
                .orElse(List.of());
    }

    /** A macro that is defined before the first import may be meant for the frameworks. */
    private boolean setsMacrosFirst(Unit unit) {
        int forced = unit.flags().indexOf("-include");
        Path prefix = forced >= 0 && forced + 1 < unit.flags().size()
                ? Path.of(unit.flags().get(forced + 1))
                : null;
        return unit.flags().contains("-imacros")
                || Stream.of(prefix != null && Files.isRegularFile(prefix) ? UserFiles.text(prefix) : "", unit.text())
                        .flatMap(text -> toolchain.lexer().lex(text).directives().stream())
                        .filter(directive -> directive.is("define", "undef", "include", "import"))
                        .limit(1)
                        .anyMatch(first -> first.is("define", "undef"));
    }

    /** All but those that only find the project's own headers, whose order differs from file to file. */
    private static List<String> sharedFlags(Compilation compilation) {
        List<String> shared = new ArrayList<>();
        Iterator<String> flags = compilation.clangFlags().iterator();
        while (flags.hasNext()) {
            String flag = flags.next();
            if (flags.hasNext()
                    && (LEFT_OUT_WITH_VALUE.contains(flag)
                            || (flag.equals("-idirafter")
                                    && compilation.headers().hasFrameworks()))) {
                flags.next();
            } else {
                shared.add(flag);
            }
        }
        return shared;
    }

    private Optional<Path> build(Compilation compilation, List<String> flags) {
        String views = compilation.target().os() == Os.MACOS ? "AppKit" : "UIKit";
        Path source = toolchain
                .workspace()
                .write(
                        "frameworks.h",
                        "#import <Foundation/Foundation.h>\n"
                                + (frameworks.contains(views)
                                                && compilation.headers().hasFrameworks()
                                        ? "#import <%s/%1$s.h>\n".formatted(views)
                                        : ""));
        Path header = source.resolveSibling("frameworks.pch");
        List<String> command =
                new ArrayList<>(List.of(toolchain.clang().executable().toString()));
        command.addAll(flags);
        command.addAll(List.of(
                "-x",
                compilation.unit().language().clangName() + "-header",
                source.toString(),
                "-o",
                header.toString()));
        return toolchain.workspace().run(command).succeeded() ? Optional.of(header) : Optional.empty();
    }
}
