package dev.truesize.cli;

import dev.truesize.cli.Options.Flag;
import dev.truesize.cli.Options.Many;
import dev.truesize.cli.Options.Single;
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
import java.util.List;

/** {@code truesize show}. */
final class ShowCommand extends Subcommand {
    private final Many<Path> files =
            options.parameters("FILE", Path.class, "Source files, folders, compiled files, or - for standard input.");
    private final Flag explain = options.flag("--explain", "Give the rule behind every offset and rounding.");
    private final Flag expand = options.flag("--expand", "List the members of nested records too.");
    private final Flag asStruct =
            options.flag("--impl", "Print each class as the flat C struct that has the same offsets.");
    private final Single<String> order =
            options.single("--sort", "ORDER", String.class, "By size, holes or padding, most first, or by name.");
    private final Flag withHoles = options.flag("--with-holes", "Only the types that have a hole between two members.");
    private final Single<String> containing = options.single(
            "--containing", "TYPE", String.class, "Only the types that hold this one by value, at any depth.");
    private final Single<String> offset =
            options.single("--at", "OFFSET", String.class, "Name the member at this offset, such as 24 or 0x18.");
    private final SourceOptions source = new SourceOptions(options);

    ShowCommand() {
        describe("show", "Show layouts, holes, and the block that each type really takes.", "More formats: html.");
        examples(
                "truesize show point.h --explain",
                "truesize show libcache.so --with-holes --sort padding",
                "truesize show api.h -I include --type 'vk*' --target arm64-macos --target x86_64-linux");
    }

    @Override
    List<Format> moreFormats() {
        return List.of(Format.HTML);
    }

    @Override
    int run(Session session) {
        TypeQuery query = new TypeQuery(
                order.get() == null ? null : TypeQuery.Order.named(order.get()), withHoles.isSet(), containing.get());
        if (offset.get() != null
                && (!offset.get().matches("\\d{1,17}|0[xX]\\p{XDigit}{1,14}") || session.format() == Format.HTML)) {
            throw new InputException("--at takes an offset in bytes, such as 24 or 0x18, and prints text or JSON");
        }
        List<Prediction> predictions = query.apply(source.predict(files.get(), session));
        if (offset.get() != null) {
            OffsetReport report = OffsetReport.of(
                    predictions,
                    offset.get().matches("\\d+") ? Long.parseLong(offset.get()) : Long.decode(offset.get()));
            session.print(report::print, report::printJson);
            return ExitCode.HELD;
        }
        if (asStruct.isSet()) {
            String structs = flatStructs(predictions, session);
            session.print(out -> out.print(structs));
            return ExitCode.HELD;
        }
        SheetOptions options = new SheetOptions(expand.isSet(), explain.isSet());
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
