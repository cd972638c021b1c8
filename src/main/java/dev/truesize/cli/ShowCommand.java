package dev.truesize.cli;

import dev.truesize.layout.Prediction;
import dev.truesize.report.ShowJson;
import dev.truesize.report.ShowOptions;
import dev.truesize.report.ShowText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show layouts, holes, and the block that each type really takes.",
        footer = {
            "",
            "Examples:",
            "  truesize show point.h --explain",
            "  truesize show api.h -I include --type 'vk*' --target arm64-macos --target x86_64-linux"
        })
final class ShowCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "Source files, or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--explain", description = "Give the rule behind every offset and rounding.")
    private boolean explain;

    @Option(names = "--expand", description = "List the members of nested records too.")
    private boolean expand;

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Override
    int run(Session session) {
        List<Prediction> predictions = source.predict(files, session);
        ShowOptions options = new ShowOptions(expand, explain);
        session.print(out -> {
            switch (session.format()) {
                case JSON -> ShowJson.print(predictions, options, out);
                default -> new ShowText(out, session.style(), options).print(predictions);
            }
        });
        return ExitCode.HELD;
    }
}
