package dev.truesize.cli;

import dev.truesize.cli.Options.Many;
import dev.truesize.cli.Options.Single;
import dev.truesize.cli.output.Output;
import dev.truesize.generate.GenerateReport;
import dev.truesize.generate.GenerateRequest;
import dev.truesize.generate.JavaGenerator;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** {@code truesize generate}. */
final class GenerateCommand extends Subcommand {
    private final Many<Path> files = options.parameters("FILE", Path.class, "Headers, or - for standard input.");
    private final Single<String> packageName =
            options.single("--package", "NAME", String.class, "The Java package. Default: none.");
    private final Many<String> symbols = options.repeated(
            "--symbol",
            "NAME",
            String.class,
            "Only functions, constants, variables and callbacks with this name or glob, from included headers too. Repeatable.");
    private final Many<Path> also = options.repeated(
            "--also",
            "PATH",
            Path.class,
            "Also what this included header declares, or those in this folder. Repeatable.");
    private final Many<String> capturing = options.repeated(
            "--capture-errno",
            "NAME",
            String.class,
            "Give functions and callbacks with this name or glob an overload that captures errno and GetLastError. Repeatable.");
    private final Single<String> className = options.single(
            "--class",
            "NAME",
            String.class,
            "The class for functions, constants and variables. Default: after the first header.");
    private final Many<String> libraries = options.repeated(
            "--library -l",
            "NAME",
            String.class,
            "Load functions from this library, such as z. Repeatable. Default: from those that are loaded.");
    private final SourceOptions source = new SourceOptions(options);

    GenerateCommand() {
        describe(
                "generate",
                "Write Java for structs, functions, constants, variables and callbacks that is right on all chosen targets. --output names the source root.");
        examples("truesize generate api.h --target arm64-macos,x86_64-windows --package com.example -o src");
    }

    @Override
    int run(Session session) {
        // Where two types want one class name the first gets it, so the order of the arguments must not count.
        List<Path> sorted = files.get().stream().sorted().toList();
        String header = sorted.isEmpty() || Session.isStandardInput(sorted.getFirst())
                ? "Api"
                : String.valueOf(sorted.getFirst().toAbsolutePath().normalize().getFileName())
                        .replaceFirst("\\.[^.]*$", "");
        JavaGenerator.Generated generated = new GenerateRequest(
                        source.request(sorted, List.of(), session),
                        symbols.get(),
                        also.get(),
                        new JavaGenerator.Settings(
                                packageName.orElse(""),
                                Objects.requireNonNullElse(className.get(), header),
                                libraries.get(),
                                capturing.get()))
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
