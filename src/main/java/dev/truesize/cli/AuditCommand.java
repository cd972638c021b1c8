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
import dev.truesize.cli.Options.Flag;
import dev.truesize.cli.Options.Many;
import dev.truesize.cli.Options.Single;
import dev.truesize.cli.output.Output;
import dev.truesize.compare.BaselineFormat;
import dev.truesize.config.Config;
import dev.truesize.model.InputException;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.profile.result.ProfileFormat;
import dev.truesize.report.Style;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code truesize audit}. */
final class AuditCommand extends Subcommand {
    private final Many<Path> files = options.parameters(
            "FILE",
            Path.class,
            "Source files, folders, a compile_commands.json, or compiled files. Default: the headers that the configuration names.");
    private final Single<Path> countsFile = options.single(
            "--counts",
            "FILE",
            Path.class,
            "Weigh by live instances: a saved profile, a CSV or TSV of type and count, or the output of heap.");
    private final Single<Path> baselineFile = options.single(
            "--baseline",
            "FILE",
            Path.class,
            "Exit 1 if a type has grown, changed block or moved a member since this was written.");
    private final Flag onlyGrowth =
            options.flag("--only-growth", "With --baseline, exit 1 only if a size or a block has grown.");
    private final Flag fix = options.flag(
            "--fix", "Move the members in your files, where that is safe and the compiler confirms the saving.");
    private final Flag unsafeFixes = options.flag(
            "--unsafe-fixes", "With --fix or --format diff, also reorder the types about which there is only a doubt.");

    private final Single<AuditRequest.Extent> advice = options.single(
            "--advice",
            "all|major|none",
            AuditRequest.Extent.class,
            "How much advice to print, or with --fix to follow. Default: major; none with a baseline or budgets.");
    private final Single<Path> newBaselineFile =
            options.single("--write-baseline", "FILE", Path.class, "Save today's layouts.");
    private final Single<Path> configFile = options.single(
            "--config", "FILE", Path.class, "Where budgets are. Default: truesize.toml, if there is one.");
    private final Flag strict = options.strict();
    private final SourceOptions source = new SourceOptions(options);

    AuditCommand() {
        describe(
                "audit",
                "Rank what reordering really saves after the allocator, and hold types to a baseline or budgets.",
                "More formats: html, markdown, sarif, and diff, which is what --fix would do as a patch.");
        examples(
                "truesize audit src --target arm64-macos,x86_64-linux",
                "truesize audit build/compile_commands.json --fix",
                "truesize audit build/compile_commands.json --baseline layouts.json",
                "truesize audit My.app --counts heap.txt --format html --output audit.html");
    }

    @Override
    List<Format> moreFormats() {
        return List.of(Format.HTML, Format.MARKDOWN, Format.SARIF, Format.DIFF);
    }

    @Override
    int run(Session plain) {
        boolean reorders = fix.isSet() || plain.format() == Format.DIFF;
        if (onlyGrowth.isSet() && baselineFile.get() == null) {
            throw new InputException("--only-growth goes with --baseline");
        }
        if (unsafeFixes.isSet() && !reorders) {
            throw new InputException("--unsafe-fixes goes with --fix or --format diff");
        }
        if (reorders && (newBaselineFile.get() != null || files.get().stream().anyMatch(Session::isStandardInput))) {
            throw new InputException(
                    "--fix and --format diff take files and not standard input, and go without --write-baseline");
        }
        Config config = Config.read(configFile.get());
        Session session = plain.withFlagsFirst(config.flags());
        Counts counts = countsFile.get() == null
                ? null
                : counts(session.read(countsFile.get()), Session.name(countsFile.get()));
        AuditRequest.StoredBaseline stored = baselineFile.get() == null
                ? null
                : new AuditRequest.StoredBaseline(
                        Session.name(baselineFile.get()),
                        BaselineFormat.parse(session.read(baselineFile.get()), Session.name(baselineFile.get())),
                        onlyGrowth.isSet());
        PredictionRequest subject = source.request(files.get(), config, session);
        AuditResult result = new Auditor(
                        new Toolchain(session.workspace(), source.sysroots(config.sysroots())),
                        session.terminal()::progress)
                .audit(new AuditRequest(
                        stored == null ? subject.orTargets(config.targets()) : subject,
                        counts,
                        stored,
                        config.budgets(),
                        config.pinned(),
                        advice.get(),
                        !reorders
                                ? AuditRequest.Fixes.NONE
                                : unsafeFixes.isSet() ? AuditRequest.Fixes.UNSAFE : AuditRequest.Fixes.SAFE,
                        newBaselineFile.get() != null,
                        strict.isSet()));
        Rewrite rewrite = result.rewrite();
        if (fix.isSet() && rewrite != null) {
            write(rewrite, () -> report(result, session));
        } else {
            report(result, session);
        }
        return ExitCode.of(result.verdict());
    }

    private void report(AuditResult result, Session session) {
        if (session.format() == Format.DIFF && result.rewrite() != null) {
            session.write(new RewriteReport(result.rewrite()).patch());
            Output.toStream(session.terminal().err(), out -> new AuditText(out, Style.PLAIN).print(result));
            return;
        }
        if (newBaselineFile.get() != null) {
            String baseline = BaselineFormat.write(result.newBaseline());
            session.saveBaseline(newBaselineFile.get(), baseline);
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
    }

    /** The report is written first, so that a run that cannot write it changes no source. */
    private static void write(Rewrite rewrite, Runnable report) {
        requireUnchanged(rewrite);
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        rewrite.files().forEach(file -> contents.put(file.path(), file.after().getBytes(ISO_8859_1)));
        Output.toFiles(contents, () -> {
            report.run();
            requireUnchanged(rewrite);
        });
    }

    private static void requireUnchanged(Rewrite rewrite) {
        for (Rewrite.File file : rewrite.files()) {
            if (!new String(UserFiles.bytes(file.path()), ISO_8859_1).equals(file.before())) {
                throw new InputException(file.path() + " has changed since it was read, so no file was written");
            }
        }
    }

    private static Counts counts(String text, String file) {
        return ProfileFormat.recognises(text)
                ? new Counts(ProfileFormat.parse(text, file).instances())
                : Counts.parse(text, file);
    }
}
