package dev.truesize.cli;

import dev.truesize.audit.AuditHtml;
import dev.truesize.audit.AuditJson;
import dev.truesize.audit.AuditRequest;
import dev.truesize.audit.AuditResult;
import dev.truesize.audit.AuditText;
import dev.truesize.audit.Auditor;
import dev.truesize.audit.Counts;
import dev.truesize.audit.gate.BaselineFormat;
import dev.truesize.config.Config;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.toolchain.Toolchain;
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
    private final StrictOption verdict = new StrictOption();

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
        Counts counts = countsFile == null ? null : Counts.parse(session.read(countsFile), Session.name(countsFile));
        AuditRequest.StoredBaseline stored = baselineFile == null
                ? null
                : new AuditRequest.StoredBaseline(
                        Session.name(baselineFile),
                        BaselineFormat.parse(session.read(baselineFile), Session.name(baselineFile)));
        PredictionRequest subject = source.request(files, config, session);
        AuditResult result = new Auditor(
                        new Toolchain(session.workspace(), source.sysroots(config.sysroots())),
                        session.terminal()::progress)
                .audit(new AuditRequest(
                        stored == null ? subject.orTargets(config.targets()) : subject,
                        counts,
                        stored,
                        config.budgets(),
                        verdict.strict));
        if (newBaselineFile != null) {
            String baseline = BaselineFormat.write(result.newBaseline());
            Output.toFile(newBaselineFile, out -> out.print(baseline));
        }
        session.print(out -> {
            switch (session.format()) {
                case JSON -> AuditJson.print(result, out);
                case HTML -> AuditHtml.print(result, out);
                default -> new AuditText(out, session.style()).print(result);
            }
        });
        return ExitCode.of(result.verdict());
    }
}
