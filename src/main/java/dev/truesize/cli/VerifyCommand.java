package dev.truesize.cli;

import dev.truesize.clang.SourceReader;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.report.JUnitXml;
import dev.truesize.report.VerifyJson;
import dev.truesize.report.VerifyText;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.verify.BuiltInSuite;
import dev.truesize.verify.Settings;
import dev.truesize.verify.Sources;
import dev.truesize.verify.Verdict;
import dev.truesize.verify.Verifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Check predictions against the JDK, the compiler, the harness and this JVM's allocator. More formats: junit.",
        footer = {
            "",
            "Examples:",
            "  truesize verify",
            "  truesize verify api.h --all --target arm64-linux --require executed"
        })
final class VerifyCommand extends Subcommand {
    @Parameters(
            paramLabel = "FILE",
            description = "Source files, or - for standard input. Default: the built-in suite.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--require",
            paramLabel = "KIND",
            split = ",",
            description = "Exit 3 if a target lacks this evidence: ffm, compiled, executed, live or recorded.")
    private List<EvidenceKind> required = new ArrayList<>();

    @Option(
            names = "--cc",
            paramLabel = "PATH",
            description = "The compiler to take as the witness. Default: the clang that parses.")
    private @Nullable String compiler;

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Override
    List<Format> moreFormats() {
        return List.of(Format.JUNIT);
    }

    @Override
    int run(Session session) {
        List<Unit> units = files.isEmpty() && !source.hasCompileCommands()
                ? BuiltInSuite.units(source.flags(session), session.workspace())
                : source.units(files, session);
        List<Target> targets = source.target.targets(() -> Targets.MAIN);
        Toolchain toolchain = source.toolchain(session);
        WitnessCompiler witness =
                compiler == null ? WitnessCompiler.standard(toolchain) : WitnessCompiler.named(compiler, toolchain);
        Verifier verifier = new Verifier(
                toolchain,
                witness,
                new Settings(source.target.allocatorName(), source.objects.assumptions(), null),
                session.terminal()::progress);
        Sources sources = Sources.read(
                units,
                targets,
                !source.target.isDefault(),
                source.selection(),
                toolchain,
                session.terminal()::progress);
        source.objects.requireUsed(targets.stream()
                .map(target -> SourceReader.merge(sources.of(target)))
                .toList());
        Verdict verdict = new Verdict(sources.verifyEach(verifier::verify), Set.copyOf(required));
        session.print(out -> {
            switch (session.format()) {
                case JSON -> VerifyJson.print(verdict, out);
                case JUNIT -> JUnitXml.print(verdict, out);
                default -> new VerifyText(out, session.style()).print(verdict);
            }
        });
        return ExitCode.of(verdict);
    }
}
