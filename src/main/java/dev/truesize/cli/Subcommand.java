package dev.truesize.cli;

import dev.truesize.cli.Options.Single;
import dev.truesize.cli.output.Output;
import dev.truesize.input.Input;
import dev.truesize.model.InputException;
import dev.truesize.report.Style;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.OutputGuard;
import dev.truesize.toolchain.process.UserFiles;
import dev.truesize.toolchain.process.Workspace;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** What every command shares: where its report goes, in which format, and the time limit of its tools. */
abstract class Subcommand {
    final Options options = new Options(CommandSpec.wrapWithoutInspection(this));
    private final Single<String> format = options.single(
            "--format",
            "FORMAT",
            String.class,
            "text (the default) or json, or another format that is named above.",
            Options.LISTED_LAST);
    private final Single<Path> output = options.single(
            "-o --output", "PATH", Path.class, "Write here in place of standard output.", Options.LISTED_LAST);
    private final Single<Integer> timeout = options.single(
            "--timeout",
            "SECONDS",
            Integer.class,
            "The time limit for each tool that is run (default: 120).",
            Options.LISTED_LAST);

    Subcommand() {
        options.flag("-h --help", "Show this help.", Options.LISTED_LAST, option -> option.usageHelp(true));
    }

    /** One run's surroundings. */
    record Session(
            Terminal terminal,
            Workspace workspace,
            List<String> clangFlags,
            Format format,
            @Nullable Path output) {
        Host host() {
            return workspace.host();
        }

        void saveBaseline(Path file, String text) {
            Output.toFile(file, out -> out.print(text));
            terminal.progress("");
            terminal.err().println("Saved the baseline in " + file + ".");
        }

        Session withFlagsFirst(List<String> flags) {
            return new Session(
                    terminal,
                    workspace,
                    Stream.concat(flags.stream(), clangFlags.stream()).toList(),
                    format,
                    output);
        }

        /** For a command whose {@code --output} is not where its report goes. */
        Session toStandardOutput() {
            return new Session(terminal, workspace, clangFlags, format, null);
        }

        Style style() {
            return output == null ? terminal.style() : Style.PLAIN;
        }

        void print(Consumer<PrintWriter> report) {
            terminal.progress("");
            if (output == null) {
                Output.toStream(terminal.out(), report);
            } else {
                Output.toFile(output, report);
            }
        }

        /** For output that must keep its bytes, whatever their encoding. */
        void write(byte[] content) {
            terminal.progress("");
            if (output == null) {
                Output.toStream(terminal.out(), content);
            } else {
                Output.toFiles(Map.of(output, content));
            }
        }

        /** Prints a report that comes as text or JSON. */
        void print(BiConsumer<PrintWriter, Style> text, Consumer<PrintWriter> json) {
            print(format == Format.JSON ? json : out -> text.accept(out, style()));
        }

        /** The text of a file, or of standard input for {@code -}. */
        String read(Path file) {
            return isStandardInput(file)
                    ? UserFiles.text(UserFiles.bytes(terminal.in(), name(file)), name(file))
                    : UserFiles.text(file);
        }

        Input.Text text(Path file) {
            return new Input.Text(name(file), read(file));
        }

        static boolean isStandardInput(Path file) {
            return file.toString().equals("-");
        }

        static String name(Path file) {
            return isStandardInput(file) ? "<stdin>" : file.toString();
        }
    }

    /** The forms that a report can take. */
    enum Format {
        TEXT,
        JSON,
        JUNIT,
        MARKDOWN,
        HTML,
        DOT,
        SARIF,
        DIFF
    }

    abstract int run(Session session);

    final void describe(String name, String... description) {
        options.command()
                .name(name)
                .usageMessage()
                .description(description)
                .sortOptions(false)
                .abbreviateSynopsis(true);
    }

    final void examples(String... commands) {
        options.command()
                .usageMessage()
                .footerHeading("%nExamples:%n")
                .footer(Stream.of(commands).map(line -> "  " + line).toArray(String[]::new));
    }

    /** The formats that this command has besides text and JSON. */
    List<Format> moreFormats() {
        return List.of();
    }

    final int execute(Terminal terminal, List<String> clangFlags) {
        NamedPaths paths = NamedPaths.of(options.command());
        int seconds = timeout.orElse(120);
        if (seconds <= 0) {
            throw new InputException("--timeout must be at least 1 second");
        }
        Format chosen = formatNamed(format.orElse("text"));

        Workspace workspace = new Workspace(terminal.host(), Duration.ofSeconds(seconds), terminal::progress);
        try (workspace;
                OutputGuard _ = new OutputGuard(paths.outputs())) {
            paths.inputs().forEach(OutputGuard::reading);
            return run(new Session(terminal, workspace, clangFlags, chosen, output.get()));
        } catch (RuntimeException e) {
            throw workspace.wasInterrupted() ? new CancellationException() : e;
        }
    }

    private Format formatNamed(String name) {
        List<Format> formats = Stream.concat(Stream.of(Format.TEXT, Format.JSON), moreFormats().stream())
                .toList();
        return formats.stream()
                .filter(known -> known.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> InputException.unknown(
                        "format",
                        name,
                        formats.stream()
                                .map(known -> known.name().toLowerCase(Locale.ROOT))
                                .toList()));
    }
}
