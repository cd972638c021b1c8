package dev.truesize.cli;

import static java.util.Objects.requireNonNull;

import dev.truesize.cli.Options.Many;
import dev.truesize.cli.Options.Single;
import dev.truesize.decode.DecodeReport;
import dev.truesize.decode.Decoder;
import dev.truesize.decode.Dump;
import dev.truesize.layout.Prediction;
import dev.truesize.model.InputException;
import java.nio.file.Path;
import java.util.List;

/** {@code truesize decode}. */
final class DecodeCommand extends Subcommand {
    private final Many<Path> files =
            options.parameters("FILE", Path.class, "Source files, Mach-O files, or - for standard input.");
    private final Single<Path> dumpFile = options.single(
            "--dump",
            "FILE",
            Path.class,
            "The output of x/4gx, x or memory read, as pasted; - for standard input.",
            Options.REQUIRED);
    private final SourceOptions source = new SourceOptions(options);

    DecodeCommand() {
        describe("decode", "Read a debugger's memory dump member by member.");
        examples("pbpaste | truesize decode Person.m --type Person --dump -");
    }

    @Override
    int run(Session session) {
        Path file = requireNonNull(dumpFile.get());
        if (Session.isStandardInput(file) && files.get().contains(file)) {
            throw new InputException("the source and the dump cannot both come from standard input");
        }
        String text = session.read(file);
        List<Prediction> predictions = source.predict(files.get(), session);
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
