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

/** {@code truesize decode}. */
final class DecodeCommand extends Subcommand {
    private final List<Path> files = new ArrayList<>();
    private @Nullable Path dumpFile;

    private final SourceOptions source = new SourceOptions();

    @Override
    void declare(Options options) {
        options.describe("Read a debugger's memory dump member by member.");
        options.examples("pbpaste | truesize decode Person.m --type Person --dump -");
        options.parameters("FILE", Path.class, files::addAll, "Source files, Mach-O files, or - for standard input.");
        options.single(
                        "--dump",
                        "FILE",
                        Path.class,
                        given -> dumpFile = given,
                        "The output of x/4gx, x or memory read, as pasted; - for standard input.")
                .required(true);
        source.declare(options);
    }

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
