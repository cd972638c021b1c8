package dev.truesize.cli;

import dev.truesize.generate.GenerateReport;
import dev.truesize.generate.JavaGenerator;
import dev.truesize.layout.Prediction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Write Java layouts and accessors that are right on all chosen targets. --output names the source root.",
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

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Override
    int run(Session session) {
        // Where two types want one class name the first gets it, so the order of the arguments must not count.
        Map<String, String> sources = JavaGenerator.generate(
                source.predict(files.stream().sorted().toList(), session).stream()
                        .map(Prediction::forBindings)
                        .toList(),
                packageName);
        Path folder = session.output();
        if (folder != null) {
            Output.toFolder(folder, sources);
        }
        GenerateReport report = new GenerateReport(sources, folder);
        session.toStandardOutput().print(report::printText, report::printJson);
        return ExitCode.HELD;
    }
}
