package dev.truesize.cli;

import static java.util.Objects.requireNonNull;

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
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The {@code truesize} program. */
public final class Main {
    private static final List<String> COMMANDS =
            List.of("show", "verify", "malloc", "classes", "decode", "check", "generate", "audit", "doctor", "bench");

    private Main() {}

    public static void main(String[] args) {
        setUp();
        System.exit(Parallel.start(() -> run(List.of(args), Terminal.system())).get());
    }

    static void setUp() {
        Locale.setDefault(Locale.ROOT);
        // picocli would search every jar for Groovy, and load the types that it can convert.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    }

    /** Runs one command line, and returns its exit code. */
    public static int run(List<String> args, Terminal terminal) {
        int separator = args.contains("--") ? args.indexOf("--") : args.size();
        List<String> own = args.subList(0, separator);
        // Describing all the commands takes time that a short run can do without.
        Map<String, Subcommand> commands =
                commands(!own.isEmpty() && COMMANDS.contains(own.getFirst()) ? List.of(own.getFirst()) : COMMANDS);
        CommandLine parser = commandLine(commands);
        try {
            CommandLine.ParseResult parsed = parser.parseArgs(own.toArray(String[]::new));
            CommandLine chosen = parsed.asCommandLineList().getLast();
            if (parser.isVersionHelpRequested()) {
                Output.toStream(terminal.out(), out -> out.println("truesize " + version()));
                return ExitCode.HELD;
            }
            Subcommand command = commands.get(chosen.getCommandName());
            if (!chosen.isUsageHelpRequested() && command != null) {
                return command.execute(terminal, args.subList(Math.min(separator + 1, args.size()), args.size()));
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

    /** The whole command line, from which the completion script and the man pages are made. */
    static CommandLine commandLine() {
        return commandLine(commands(COMMANDS));
    }

    static String version() {
        return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(development build)");
    }

    private static Map<String, Subcommand> commands(List<String> names) {
        Map<String, Subcommand> commands = new LinkedHashMap<>();
        names.forEach(name -> commands.put(name, command(name)));
        return commands;
    }

    private static CommandLine commandLine(Map<String, Subcommand> commands) {
        CommandSpec program = CommandSpec.create()
                .name("truesize")
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description("Show this help message and exit.")
                        .build())
                .addOption(OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Print version information and exit.")
                        .build());
        program.usageMessage()
                .synopsisSubcommandLabel("COMMAND")
                .description(
                        "Predicts how C, C++ and Objective-C types lie in memory and what they cost, and proves it.")
                .footer(
                        "",
                        "Examples:",
                        "  truesize show point.h --target arm64-macos --target x86_64-linux",
                        "  truesize verify point.h",
                        "  truesize malloc 129 --allocator xzone",
                        "",
                        "Exit codes: 0 all held, 1 a mismatch, 2 bad usage or input, 3 not all was compared or a tool is missing, 4 a bug in truesize.");
        commands.forEach((name, command) -> program.addSubcommand(name, command.spec()));
        return new CommandLine(program)
                .registerConverter(Path.class, Path::of)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28);
    }

    private static Subcommand command(String name) {
        return switch (name) {
            case "show" -> new ShowCommand();
            case "verify" -> new VerifyCommand();
            case "classes" -> new ClassesCommand();
            case "decode" -> new DecodeCommand();
            case "check" -> new CheckCommand();
            case "generate" -> new GenerateCommand();
            case "audit" -> new AuditCommand();
            case "doctor" -> new DoctorCommand();
            case "bench" -> new BenchCommand();
            case "malloc" -> new MallocCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static int fail(Terminal terminal, @Nullable String message, int exitCode) {
        terminal.progress("");
        terminal.err().println("truesize: " + message);
        return exitCode;
    }
}
