package dev.truesize.cli;

import dev.truesize.show.ObjCClassesReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Show each class's instance, class and metaclass, and how they are linked.", "More formats: dot."
        },
        footer = {
            "",
            "Examples:",
            "  truesize classes Person.m",
            "  truesize classes Person.m --format dot | dot -Tsvg > classes.svg"
        })
final class ClassesCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "Source files, Mach-O files, or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private final SourceOptions source = new SourceOptions();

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
