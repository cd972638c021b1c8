package dev.truesize.cli;

import static java.util.Objects.requireNonNull;

import dev.truesize.decode.DecodeReport;
import dev.truesize.decode.Decoder;
import dev.truesize.decode.Dump;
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
        description = "Read a debugger's memory dump member by member.",
        footer = {"", "Examples:", "  pbpaste | truesize decode Person.m --type Person --dump -"})
final class DecodeCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "Source files, Mach-O files, or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--dump",
            required = true,
            paramLabel = "FILE",
            description = "The output of x/4gx, x or memory read, as pasted; - for standard input.")
    private @Nullable Path dumpFile;

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Override
    int run(Session session) {
        Path file = requireNonNull(dumpFile);
        if (Session.isStandardInput(file) && files.contains(file)) {
            throw new InputException("the source and the dump cannot both come from standard input");
        }
        String text = session.read(file);
        List<Prediction> predictions = source.predict(files, session);
        DecodeReport report = new DecodeReport(Decoder.decode(
                predictions,
                Dump.parse(
                        text,
                        Session.name(file),
                        predictions.getFirst().target().isBigEndian())));
        session.print(report::printText, report::printJson);
        return ExitCode.HELD;
    }
}
