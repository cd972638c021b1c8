package dev.truesize.cli;

import dev.truesize.layout.Prediction;
import dev.truesize.layout.objc.ObjCFlatStruct;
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

/** {@code truesize show}. */
final class ShowCommand extends Subcommand {
    private final List<Path> files = new ArrayList<>();
    private boolean explain;

    private boolean expand;
    private boolean asStruct;

    private @Nullable String order;
    private boolean withHoles;

    private @Nullable String containing;
    private @Nullable String offset;

    private final SourceOptions source = new SourceOptions();

    @Override
    void declare(Options options) {
        options.describe("Show layouts, holes, and the block that each type really takes.", "More formats: html.");
        options.examples(
                "truesize show point.h --explain",
                "truesize show libcache.so --with-holes --sort padding",
                "truesize show api.h -I include --type 'vk*' --target arm64-macos --target x86_64-linux");
        options.parameters(
                "FILE", Path.class, files::addAll, "Source files, folders, compiled files, or - for standard input.");
        options.flag("--explain", on -> explain = on, "Give the rule behind every offset and rounding.");
        options.flag("--expand", on -> expand = on, "List the members of nested records too.");
        options.flag("--impl", on -> asStruct = on, "Print each class as the flat C struct that has the same offsets.");
        options.single(
                "--sort",
                "ORDER",
                String.class,
                given -> order = given,
                "By size, holes or padding, most first, or by name.");
        options.flag("--with-holes", on -> withHoles = on, "Only the types that have a hole between two members.");
        options.single(
                "--containing",
                "TYPE",
                String.class,
                given -> containing = given,
                "Only the types that hold this one by value, at any depth.");
        options.single(
                "--at",
                "OFFSET",
                String.class,
                given -> offset = given,
                "Name the member at this offset, such as 24 or 0x18.");
        source.declare(options);
    }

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
