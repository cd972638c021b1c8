package dev.truesize.cli;

import static java.util.Objects.requireNonNull;

import dev.truesize.cli.output.Output;
import dev.truesize.model.InputException;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.toolchain.process.ToolException;
import dev.truesize.toolchain.process.UserFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The {@code truesize} program. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        System.exit(Parallel.start(() -> run(List.of(args), Terminal.system())).get());
    }

    /** Runs one command line, and returns its exit code. */
    public static int run(List<String> args, Terminal terminal) {
        int separator = args.contains("--") ? args.indexOf("--") : args.size();
        List<String> own = args.subList(0, separator);
        CommandLine parser = commandLine();
        try {
            CommandLine.ParseResult parsed = parser.parseArgs(own.toArray(String[]::new));
            CommandLine chosen = parsed.asCommandLineList().getLast();
            if (parser.isVersionHelpRequested()) {
                Output.toStream(terminal.out(), out -> out.println("truesize " + version()));
                return ExitCode.HELD;
            }
            if (!chosen.isUsageHelpRequested() && chosen.getCommand() instanceof Subcommand command) {
                List<String> clangFlags = args.subList(Math.min(separator + 1, args.size()), args.size());
                return command.execute(terminal, clangFlags);
            }
            boolean asked = chosen.isUsageHelpRequested();
            Output.toStream(
                    asked ? terminal.out() : terminal.err(), out -> chosen.usage(out, CommandLine.Help.Ansi.OFF));
            return asked ? ExitCode.HELD : ExitCode.BAD_INPUT;
        } catch (CommandLine.ParameterException e) {
            List<String> near = e instanceof CommandLine.UnmatchedArgumentException unmatched
                    ? unmatched.getSuggestions()
                    : List.of();
            return fail(
                    terminal,
                    e.getMessage() + (near.isEmpty() ? "" : ". Did you mean '" + near.getFirst() + "'?") + "\nSee '"
                            + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.",
                    ExitCode.BAD_INPUT);
        } catch (InputException | InvalidPathException e) {
            return fail(terminal, e.getMessage(), ExitCode.BAD_INPUT);
        } catch (UncheckedIOException e) {
            return fail(
                    terminal,
                    e.getMessage() + ": " + UserFiles.describe(requireNonNull(e.getCause())),
                    ExitCode.BAD_INPUT);
        } catch (ToolException e) {
            return fail(terminal, e.getMessage(), ExitCode.INCOMPLETE);
        } catch (OutOfMemoryError _) {
            return fail(
                    terminal,
                    "out of memory. Choose fewer types, or set TRUESIZE_JAVA_OPTS=-Xmx8g",
                    ExitCode.BAD_INPUT);
        } catch (CancellationException _) {
            return ExitCode.INTERRUPTED;
        } catch (RuntimeException | Error bug) {
            return fail(
                    terminal,
                    "this is a bug in truesize, and says nothing about your code. "
                            + saveTrace(bug, args, terminal.host()),
                    ExitCode.BUG);
        }
    }

    /** Returns a sentence that says where the stack trace is. */
    private static String saveTrace(Throwable bug, List<String> args, Host host) {
        StringWriter trace = new StringWriter().append("truesize " + version() + " " + String.join(" ", args) + "\n");
        bug.printStackTrace(new PrintWriter(trace));
        try {
            return "Please report it with "
                    + Files.writeString(
                            Files.createTempFile(host.temporaryFolder(), "truesize-bug-", ".txt"), trace.toString());
        } catch (IOException e) {
            return "Its stack trace could not be saved: " + UserFiles.describe(e);
        }
    }

    static String version() {
        return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(development build)");
    }

    public static CommandLine commandLine() {
        CommandSpec program = CommandSpec.create().name("truesize");
        Options options = new Options(program);
        options.flag("-h --help", "Show this help message and exit.", option -> option.usageHelp(true));
        options.flag("-V --version", "Print version information and exit.", option -> option.versionHelp(true));
        program.usageMessage()
                .synopsisSubcommandLabel("COMMAND")
                .description(
                        "Predicts how C, C++, Objective-C and Swift types lie in memory and what they cost, and proves it.")
                .footerHeading("%nExamples:%n")
                .footer(
                        "  truesize show point.h --target arm64-macos --target x86_64-linux",
                        "  truesize verify point.h",
                        "  truesize malloc 129 --allocator xzone",
                        "",
                        "Exit codes: 0 all held, 1 a mismatch, 2 bad usage or input, 3 not all was compared or a tool is missing, 4 a bug in truesize.");
        for (Subcommand command : List.of(
                new ShowCommand(),
                new VerifyCommand(),
                new MallocCommand(),
                new ClassesCommand(),
                new DecodeCommand(),
                new CheckCommand(),
                new GenerateCommand(),
                new AuditCommand(),
                new DiffCommand(),
                new ProfileCommand(),
                new DoctorCommand(),
                new BenchCommand())) {
            program.addSubcommand(command.options.command().name(), command.options.command());
        }
        return new CommandLine(program)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28);
    }

    private static int fail(Terminal terminal, @Nullable String message, int exitCode) {
        terminal.progress("");
        terminal.err().println("truesize: " + message);
        return exitCode;
    }
}
