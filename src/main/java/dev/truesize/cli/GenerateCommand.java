package dev.truesize.cli;

import dev.truesize.generate.GenerateReport;
import dev.truesize.generate.GenerateRequest;
import dev.truesize.generate.JavaGenerator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code truesize generate}. */
final class GenerateCommand extends Subcommand {
    private final List<Path> files = new ArrayList<>();
    private String packageName = "";

    private final List<String> symbols = new ArrayList<>();
    private @Nullable String className;

    private final List<String> libraries = new ArrayList<>();

    private final SourceOptions source = new SourceOptions();

    @Override
    void declare(Options options) {
        options.describe(
                "Write Java for structs, functions, constants and callbacks that is right on all chosen targets. --output names the source root.");
        options.examples(
                "truesize generate api.h --target arm64-macos,x86_64-windows --package com.example --output src/main/java");
        options.parameters("FILE", Path.class, files::addAll, "Headers, or - for standard input.");
        options.single(
                "--package", "NAME", String.class, given -> packageName = given, "The Java package. Default: none.");
        options.repeated(
                "--symbol",
                "NAME",
                String.class,
                symbols::addAll,
                "Only functions, constants and callbacks with this name or glob, from included headers too. Repeatable.");
        options.single(
                "--class",
                "NAME",
                String.class,
                given -> className = given,
                "The class for functions and constants. Default: after the first header.");
        options.repeated(
                "--library -l",
                "NAME",
                String.class,
                libraries::addAll,
                "Load functions from this library, such as z. Repeatable. Default: from those that are loaded.");
        source.declare(options);
    }

    @Override
    int run(Session session) {
        // Where two types want one class name the first gets it, so the order of the arguments must not count.
        List<Path> sorted = files.stream().sorted().toList();
        String header = sorted.isEmpty() || Session.isStandardInput(sorted.getFirst())
                ? "Api"
                : String.valueOf(sorted.getFirst().toAbsolutePath().normalize().getFileName())
                        .replaceFirst("\\.[^.]*$", "");
        JavaGenerator.Generated generated = new GenerateRequest(
                        source.request(sorted, List.of(), session),
                        symbols,
                        new JavaGenerator.Naming(packageName, Objects.requireNonNullElse(className, header), libraries))
                .run(source.toolchain(session), session.terminal()::progress);
        Path folder = session.output();
        if (folder != null) {
            Output.toFolder(folder, generated.sources());
        }
        GenerateReport report = new GenerateReport(generated, folder);
        session.terminal().progress("");
        report.warnings().forEach(session.terminal().err()::println);
        session.toStandardOutput().print(report::printText, report::printJson);
        return ExitCode.HELD;
    }
}
