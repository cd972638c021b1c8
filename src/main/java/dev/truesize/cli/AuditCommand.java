package dev.truesize.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truesize.audit.AuditForCi;
import dev.truesize.audit.AuditHtml;
import dev.truesize.audit.AuditJson;
import dev.truesize.audit.AuditRequest;
import dev.truesize.audit.AuditResult;
import dev.truesize.audit.AuditText;
import dev.truesize.audit.Auditor;
import dev.truesize.audit.Counts;
import dev.truesize.audit.RewriteReport;
import dev.truesize.audit.fix.Rewrite;
import dev.truesize.audit.gate.BaselineFormat;
import dev.truesize.config.Config;
import dev.truesize.model.InputException;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.report.Style;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code truesize audit}. */
final class AuditCommand extends Subcommand {
    private final List<Path> files = new ArrayList<>();
    private @Nullable Path countsFile;

    private @Nullable Path baselineFile;
    private boolean onlyGrowth;

    private boolean fix;
    private AuditRequest.@Nullable Extent advice;

    private @Nullable Path newBaselineFile;
    private @Nullable Path configFile;

    private final StrictOption verdict = new StrictOption();

    private final SourceOptions source = new SourceOptions();

    @Override
    void declare(Options options) {
        options.describe(
                "Rank what reordering really saves after the allocator, and hold types to a baseline or budgets.",
                "More formats: html, markdown, sarif, and diff, which is what --fix would do as a patch.");
        options.examples(
                "truesize audit src --target arm64-macos,x86_64-linux",
                "truesize audit build/compile_commands.json --fix",
                "truesize audit build/compile_commands.json --baseline layouts.json",
                "truesize audit My.app --counts heap.txt --format html --output audit.html");
        options.parameters(
                "FILE",
                Path.class,
                files::addAll,
                "Source files, folders, a compile_commands.json, or compiled files. Default: the headers that the configuration names.");
        options.single(
                "--counts",
                "FILE",
                Path.class,
                given -> countsFile = given,
                "Weigh by live instances: a CSV or TSV of type and count, or the output of heap.");
        options.single(
                "--baseline",
                "FILE",
                Path.class,
                given -> baselineFile = given,
                "Exit 1 if a type has grown, changed block or moved a member since this was written.");
        options.flag(
                "--only-growth", on -> onlyGrowth = on, "With --baseline, exit 1 only if a size or a block has grown.");
        options.flag(
                "--fix",
                on -> fix = on,
                "Move the members in your files, where that is safe and the compiler confirms the saving.");
        options.single(
                "--advice",
                "all|major|none",
                AuditRequest.Extent.class,
                given -> advice = given,
                "How much advice to print, or with --fix to follow. Default: major; none with a baseline or budgets.");
        options.single(
                "--write-baseline", "FILE", Path.class, given -> newBaselineFile = given, "Save today's layouts.");
        options.single(
                "--config",
                "FILE",
                Path.class,
                given -> configFile = given,
                "Where budgets are. Default: truesize.toml, if there is one.");
        verdict.declare(options);
        source.declare(options);
    }

    @Override
    List<Format> moreFormats() {
        return List.of(Format.HTML, Format.MARKDOWN, Format.SARIF, Format.DIFF);
    }

    @Override
    int run(Session plain) {
        boolean reorders = fix || plain.format() == Format.DIFF;
        if (onlyGrowth && baselineFile == null) {
            throw new InputException("--only-growth goes with --baseline");
        }
        if (reorders && (newBaselineFile != null || files.stream().anyMatch(Session::isStandardInput))) {
            throw new InputException(
                    "--fix and --format diff take files and not standard input, and go without --write-baseline");
        }
        Config config = Config.read(configFile);
        Session session = plain.withFlagsFirst(config.flags());
        Counts counts = countsFile == null ? null : Counts.parse(session.read(countsFile), Session.name(countsFile));
        AuditRequest.StoredBaseline stored = baselineFile == null
                ? null
                : new AuditRequest.StoredBaseline(
                        Session.name(baselineFile),
                        BaselineFormat.parse(session.read(baselineFile), Session.name(baselineFile)),
                        onlyGrowth);
        PredictionRequest subject = source.request(files, config, session);
        AuditResult result = new Auditor(
                        new Toolchain(session.workspace(), source.sysroots(config.sysroots())),
                        session.terminal()::progress)
                .audit(new AuditRequest(
                        stored == null ? subject.orTargets(config.targets()) : subject,
                        counts,
                        stored,
                        config.budgets(),
                        config.pinned(),
                        advice,
                        reorders,
                        verdict.strict));
        Rewrite rewrite = result.rewrite();
        if (fix && rewrite != null) {
            write(rewrite);
        }
        if (session.format() == Format.DIFF && rewrite != null) {
            session.write(new RewriteReport(rewrite).patch());
            Output.toStream(session.terminal().err(), out -> new AuditText(out, Style.PLAIN).print(result));
            return ExitCode.of(result.verdict());
        }
        if (newBaselineFile != null) {
            String baseline = BaselineFormat.write(result.newBaseline());
            Output.toFile(newBaselineFile, out -> out.print(baseline));
        }
        session.print(out -> {
            switch (session.format()) {
                case JSON -> AuditJson.print(result, out);
                case HTML -> AuditHtml.print(result, out);
                case SARIF -> new AuditForCi(result).printSarif(out);
                case MARKDOWN -> new AuditForCi(result).printMarkdown(out);
                default -> new AuditText(out, session.style()).print(result);
            }
        });
        return ExitCode.of(result.verdict());
    }

    private static void write(Rewrite rewrite) {
        for (Rewrite.File file : rewrite.files()) {
            if (!Files.isWritable(file.path())
                    || !new String(UserFiles.bytes(file.path()), ISO_8859_1).equals(file.before())) {
                throw new InputException(
                        file.path() + " is read-only, or has changed since it was read, so no file was written");
            }
        }
        Output.toFiles(rewrite.files().stream()
                .collect(Collectors.toMap(
                        Rewrite.File::path, file -> file.after().getBytes(ISO_8859_1))));
    }
}
