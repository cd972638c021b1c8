package dev.truesize.cli;

import dev.truesize.layout.ObjCFlatStruct;
import dev.truesize.layout.Prediction;
import dev.truesize.model.InputException;
import dev.truesize.report.sheet.SheetOptions;
import dev.truesize.show.OffsetReport;
import dev.truesize.show.ShowHtml;
import dev.truesize.show.ShowJson;
import dev.truesize.show.ShowText;
import dev.truesize.show.TypeQuery;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Show layouts, holes, and the block that each type really takes.", "More formats: html."},
        footer = {
            "",
            "Examples:",
            "  truesize show point.h --explain",
            "  truesize show libcache.so --with-holes --sort padding",
            "  truesize show api.h -I include --type 'vk*' --target arm64-macos --target x86_64-linux"
        })
final class ShowCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "Source files, folders, compiled files, or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--explain", description = "Give the rule behind every offset and rounding.")
    private boolean explain;

    @Option(names = "--expand", description = "List the members of nested records too.")
    private boolean expand;

    @Option(names = "--impl", description = "Print each class as the flat C struct that has the same offsets.")
    private boolean asStruct;

    @Option(names = "--sort", paramLabel = "ORDER", description = "By size, holes or padding, most first, or by name.")
    private @Nullable String order;

    @Option(names = "--with-holes", description = "Only the types that have a hole between two members.")
    private boolean withHoles;

    @Option(
            names = "--containing",
            paramLabel = "TYPE",
            description = "Only the types that hold this one by value, at any depth.")
    private @Nullable String containing;

    @Option(names = "--at", paramLabel = "OFFSET", description = "Name the member at this offset, such as 24 or 0x18.")
    private @Nullable String offset;

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Override
    List<Format> moreFormats() {
        return List.of(Format.HTML);
    }

    @Override
    int run(Session session) {
        TypeQuery query = new TypeQuery(order == null ? null : TypeQuery.Order.named(order), withHoles, containing);
        if (offset != null
                && (!offset.matches("\\d{1,17}|0[xX]\\p{XDigit}{1,14}") || session.format() == Format.HTML)) {
            throw new InputException("--at takes an offset in bytes, such as 24 or 0x18, and prints text or JSON");
        }
        List<Prediction> predictions = query.apply(source.predict(files, session));
        if (offset != null) {
            OffsetReport report =
                    OffsetReport.of(predictions, offset.matches("\\d+") ? Long.parseLong(offset) : Long.decode(offset));
            session.print(report::print, report::printJson);
            return ExitCode.HELD;
        }
        if (asStruct) {
            String structs = flatStructs(predictions, session);
            session.print(out -> out.print(structs));
            return ExitCode.HELD;
        }
        SheetOptions options = new SheetOptions(expand, explain);
        session.print(out -> {
            switch (session.format()) {
                case JSON -> ShowJson.print(predictions, options, out);
                case HTML -> ShowHtml.print(predictions, options, out);
                default -> new ShowText(out, session.style(), options).print(predictions);
            }
        });
        return ExitCode.HELD;
    }

    private static String flatStructs(List<Prediction> predictions, Session session) {
        Prediction prediction = predictions.getFirst();
        if (predictions.size() > 1 || session.format() != Format.TEXT) {
            throw new InputException("--impl prints C for one --target, and takes no --format");
        }
        if (prediction.classes().listed().isEmpty()) {
            throw new InputException("--impl needs an Objective-C class, and none is defined here");
        }
        return "/* For " + prediction.target() + ". */\n"
                + ObjCFlatStruct.of(prediction.classes().listed(), prediction.layouts());
    }
}
