package dev.truesize.check;

import dev.truesize.model.InputException;
import dev.truesize.model.Selection;
import dev.truesize.read.ClassPathReader;
import dev.truesize.read.DeclarationReader;
import dev.truesize.read.LoadedLayouts;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Host;
import dev.truesize.toolchain.Parallel;
import dev.truesize.toolchain.Toolchain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The {@code check} job: reads both sides for each target, and compares them.
 *
 * @param progress told what is being done, from several threads
 */
public record Checker(Toolchain toolchain, Consumer<String> progress) {

    public CheckResult check(CheckRequest request) {
        List<Path> classPath = expand(request.classPath());
        Selection selection = request.headers().selection().globs().isEmpty()
                ? Selection.ALL
                : request.headers().selection();
        DeclarationReader headers =
                new DeclarationReader(request.headers().withSelection(selection), toolchain, progress).requireSource();
        List<Target> targets =
                request.targets().isEmpty() ? List.of(toolchain.host().target()) : request.targets();
        List<BindingChecker.Sides> sides = Parallel.map(targets, target -> {
            Supplier<LoadedLayouts> java = Parallel.start(() -> ClassPathReader.load(
                    classPath,
                    target,
                    request.pairs().stream().map(Pair::source).toList(),
                    request.discover(),
                    toolchain.workspace()));
            return new BindingChecker.Sides(headers.read(target), java.get());
        });
        Reading.requireMatches(
                selection, sides.stream().map(BindingChecker.Sides::c).toList());
        return new BindingChecker(request).check(sides);
    }

    private static List<Path> expand(List<Path> entries) {
        if (entries.isEmpty()) {
            throw new InputException("name the jars or class folders to check with --classpath");
        }
        return entries.stream()
                .flatMap(entry -> {
                    Path place = entry.endsWith("*") ? entry.toAbsolutePath().resolveSibling("") : entry;
                    if (!Files.exists(place)) {
                        throw new InputException(entry + ": no such jar or folder");
                    }
                    return entry.endsWith("*")
                            ? Host.entries(place, "").stream()
                                    .filter(file -> file.toString()
                                            .toLowerCase(Locale.ROOT)
                                            .endsWith(".jar"))
                            : Stream.of(entry);
                })
                .toList();
    }
}
