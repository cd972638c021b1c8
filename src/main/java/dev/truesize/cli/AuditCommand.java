package dev.truesize.cli;

import static java.util.Objects.requireNonNull;

import dev.truesize.audit.Audit;
import dev.truesize.audit.AuditHtml;
import dev.truesize.audit.AuditJson;
import dev.truesize.audit.AuditText;
import dev.truesize.audit.Counts;
import dev.truesize.audit.gate.Baseline;
import dev.truesize.audit.gate.BaselineFormat;
import dev.truesize.audit.gate.Budget;
import dev.truesize.audit.gate.Gate;
import dev.truesize.config.Config;
import dev.truesize.layout.Prediction;
import dev.truesize.model.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Rank what reordering really saves after the allocator, and hold types to a baseline or budgets.",
            "More formats: html."
        },
        footer = {
            "",
            "Examples:",
            "  truesize audit src --target arm64-macos,x86_64-linux",
            "  truesize audit build/compile_commands.json --baseline layouts.json",
            "  truesize audit My.app --counts heap.txt --format html --output audit.html"
        })
final class AuditCommand extends Subcommand {
    @Parameters(
            paramLabel = "FILE",
            description =
                    "Source files, folders, a compile_commands.json, Mach-O files or bundles. Default: the headers that the configuration names.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--counts",
            paramLabel = "FILE",
            description = "Weigh by live instances: a CSV or TSV of type and count, or the output of heap.")
    private @Nullable Path countsFile;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "Exit 1 if a type has grown, changed block or moved a member since this was written.")
    private @Nullable Path baselineFile;

    @Option(names = "--write-baseline", paramLabel = "FILE", description = "Save today's layouts.")
    private @Nullable Path newBaselineFile;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Where budgets are. Default: truesize.toml, if there is one.")
    private @Nullable Path configFile;

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Override
    List<Format> moreFormats() {
        return List.of(Format.HTML);
    }

    @Override
    int run(Session plain) {
        Config config = Config.read(configFile);
        Session session = plain.withFlagsFirst(config.flags());
        List<Budget> budgets = config.budgets();
        Counts counts = countsFile == null ? null : Counts.parse(session.read(countsFile), Session.name(countsFile));
        Baseline stored = baselineFile == null
                ? null
                : BaselineFormat.parse(session.read(baselineFile), Session.name(baselineFile));
        List<Prediction> predictions = new Predictor(
                        source, files.isEmpty() && !source.hasCompileCommands() ? config.headers() : files, session)
                .predict(stored == null ? config.targets() : stored.knownTargets()).stream()
                        .map(prediction -> stored == null || source.target.allocatorName() != null
                                ? prediction
                                : stored.underItsAllocator(prediction))
                        .toList();

        Gate budgeted = Gate.ofBudgets(budgets, predictions);
        Gate gate = stored == null
                ? budgeted
                : Gate.ofBaseline(stored, predictions, Session.name(requireNonNull(baselineFile)))
                        .plus(budgeted);
        Audit audit = Audit.of(predictions, counts);
        if (newBaselineFile != null) {
            if (audit.ranked().isEmpty()) {
                throw new InputException("no struct, union or class is defined here, so no baseline was written");
            }
            Output.toFile(newBaselineFile, out -> out.print(BaselineFormat.write(Baseline.of(predictions))));
        }
        session.print(out -> {
            switch (session.format()) {
                case JSON -> AuditJson.print(audit, gate, out);
                case HTML -> AuditHtml.print(audit, gate, out);
                default -> new AuditText(out, session.style()).print(audit, gate);
            }
        });
        return gate.ok() ? ExitCode.HELD : ExitCode.MISMATCH;
    }
}
