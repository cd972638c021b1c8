package dev.truesize.cli.packaging;

import static java.util.stream.Collectors.joining;

import dev.truesize.cli.Main;
import dev.truesize.cli.output.Output;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the completion script and the man page from picocli's model of the command line. The build runs it. */
public final class Manuals {
    private Manuals() {}

    /** Takes the folder to write into, and the version. */
    public static void main(String[] args) {
        CommandLine program = Main.commandLine();
        Output.toFolder(
                Path.of(args[0]),
                Map.of(
                        "bash-completion/completions/truesize",
                        AutoComplete.bash("truesize", program),
                        "man/man1/truesize.1",
                        manPage(program.getCommandSpec(), args[1])));
    }

    private static String manPage(CommandSpec program, String version) {
        return """
                .TH TRUESIZE 1 "" "truesize %s"
                .nh
                .ad l
                .SH NAME
                truesize \\- predict and verify native memory layouts
                .SH SYNOPSIS
                .B truesize
                COMMAND [OPTION...] [FILE...] [\\-\\- CLANG\\-FLAG...]
                .SH DESCRIPTION
                """.formatted(version)
                + describe(program) + ".SH COMMANDS\n"
                + program.subcommands().entrySet().stream()
                        .map(command -> ".SS " + command.getKey() + "\n"
                                + describe(command.getValue().getCommandSpec()))
                        .collect(joining());
    }

    private static String describe(CommandSpec command) {
        return text(command.usageMessage().description())
                + command.positionalParameters().stream()
                        .map(file -> item(file.paramLabel() + "...", file.description()))
                        .collect(joining())
                + command.options().stream()
                        .sorted(Comparator.comparingInt(OptionSpec::order))
                        .map(option -> item(
                                String.join(", ", option.names())
                                        + (option.arity().max() == 0 ? "" : " " + option.paramLabel()),
                                option.description()))
                        .collect(joining())
                + ".PP\n" + text("Examples:") + ".br\n"
                + Arrays.stream(command.usageMessage().footer())
                        .filter(line -> !line.isEmpty())
                        .map(line -> text(line) + ".br\n")
                        .collect(joining());
    }

    private static String item(String name, String[] description) {
        return ".TP\n\\fB" + text(name) + "\\fR" + text(description);
    }

    /** A leading dot or quote would start a request, and a bare hyphen or quote would be typeset. */
    private static String text(String... lines) {
        return "\\&"
                + String.join(" ", lines)
                        .replace("\\", "\\e")
                        .replace("-", "\\-")
                        .replace("'", "\\(aq") + "\n";
    }
}
