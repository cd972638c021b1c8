package dev.truesize.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.truesize.decode.DecodeReport;
import dev.truesize.decode.Decoded;
import dev.truesize.decode.Decoder;
import dev.truesize.decode.Dump;
import dev.truesize.layout.ObjCClassLayout;
import dev.truesize.layout.Prediction;
import dev.truesize.model.InputException;
import dev.truesize.model.NamedRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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
        Dump dump = Dump.parse(session.read(file), Session.name(file));
        List<Prediction> predictions = source.predict(files, session);
        if (predictions.size() > 1) {
            throw new InputException("a dump comes from one machine; name its --target: "
                    + predictions.stream().map(one -> one.target().name()).collect(joining(" or ")));
        }
        DecodeReport report = new DecodeReport(decode(predictions.getFirst(), dump));
        session.print(report::printText, report::printJson);
        return ExitCode.HELD;
    }

    private static Decoded decode(Prediction prediction, Dump dump) {
        List<NamedRecord> records = prediction.listedRecords();
        List<ObjCClassLayout> classes = prediction.classes().listed();
        List<String> names = Stream.concat(
                        records.stream().map(NamedRecord::name),
                        classes.stream().map(ObjCClassLayout::name))
                .toList();
        if (names.size() != 1) {
            throw new InputException(
                    names.isEmpty()
                            ? "no struct, union or class is defined here; --type also reaches included headers"
                            : "choose one type with --type: "
                                    + names.stream().limit(12).collect(joining(", ")));
        }
        return records.isEmpty()
                ? Decoder.decode(classes.getFirst(), prediction.layouts(), dump)
                : Decoder.decode(records.getFirst(), prediction.layouts(), dump);
    }
}
