package dev.truesize.cli;

import dev.truesize.cli.Options.Many;
import dev.truesize.show.ObjCClassesReport;
import java.nio.file.Path;
import java.util.List;

/** {@code truesize classes}. */
final class ClassesCommand extends Subcommand {
    private final Many<Path> files =
            options.parameters("FILE", Path.class, "Source files, Mach-O files, or - for standard input.");
    private final SourceOptions source = new SourceOptions(options);

    ClassesCommand() {
        describe(
                "classes",
                "Show each class's instance, class and metaclass, and how they are linked.",
                "More formats: dot.");
        examples("truesize classes Person.m", "truesize classes Person.m --format dot | dot -Tsvg > classes.svg");
    }

    @Override
    List<Format> moreFormats() {
        return List.of(Format.DOT);
    }

    @Override
    int run(Session session) {
        ObjCClassesReport report = new ObjCClassesReport(source.predict(files.get(), session));
        session.print(out -> {
            switch (session.format()) {
                case JSON -> report.printJson(out);
                case DOT -> report.printDot(out);
                default -> report.printText(out, session.style());
            }
        });
        return ExitCode.HELD;
    }
}
