package dev.truesize.cli;

import dev.truesize.generate.GenerateReport;
import dev.truesize.generate.GenerateRequest;
import dev.truesize.generate.JavaGenerator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Write Java for structs, functions, constants and callbacks that is right on all chosen targets. --output names the source root.",
        footer = {
            "",
            "Examples:",
            "  truesize generate api.h --target arm64-macos,x86_64-windows --package com.example --output src/main/java"
        })
final class GenerateCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "Headers, or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--package", paramLabel = "NAME", description = "The Java package. Default: none.")
    private String packageName = "";

    @Option(
            names = "--symbol",
            paramLabel = "NAME",
            description =
                    "Only functions, constants and callbacks with this name or glob, from included headers too. Repeatable.")
    private List<String> symbols = new ArrayList<>();

    @Option(
            names = "--class",
            paramLabel = "NAME",
            description = "The class for functions and constants. Default: after the first header.")
    private @Nullable String className;

    @Option(
            names = {"--library", "-l"},
            paramLabel = "NAME",
            description =
                    "Load functions from this library, such as z. Repeatable. Default: from those that are loaded.")
    private List<String> libraries = new ArrayList<>();

    @Mixin
    private final SourceOptions source = new SourceOptions();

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
