package dev.truesize.cli;

import dev.truesize.show.ObjCClassesReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code truesize classes}. */
final class ClassesCommand extends Subcommand {
    private final List<Path> files = new ArrayList<>();

    private final SourceOptions source = new SourceOptions();

    @Override
    void declare(Options options) {
        options.describe(
                "Show each class's instance, class and metaclass, and how they are linked.", "More formats: dot.");
        options.examples(
                "truesize classes Person.m", "truesize classes Person.m --format dot | dot -Tsvg > classes.svg");
        options.parameters("FILE", Path.class, files::addAll, "Source files, Mach-O files, or - for standard input.");
        source.declare(options);
    }

    @Override
    List<Format> moreFormats() {
        return List.of(Format.DOT);
    }

    @Override
    int run(Session session) {
        ObjCClassesReport report = new ObjCClassesReport(source.predict(files, session));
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
