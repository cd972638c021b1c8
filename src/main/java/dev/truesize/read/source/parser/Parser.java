package dev.truesize.read.source.parser;

import static dev.truesize.jextract.libclang.Index_h.CXTranslationUnit_VisitImplicitAttributes;
import static java.util.stream.Collectors.joining;

import dev.truesize.input.FileOutcome;
import dev.truesize.model.InputException;
import dev.truesize.target.LayoutFlags;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.CppLibrary;
import dev.truesize.toolchain.DumpFilter;
import dev.truesize.toolchain.StandIn;
import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Child;
import dev.truesize.toolchain.process.OutputGuard;
import dev.truesize.toolchain.process.ToolException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses one compilation with libclang, and runs clang on it. */
public record Parser(Compilation compilation, Toolchain toolchain, List<String> moreFlags) {
    /** Before version 22 clang drops {@code gcc_struct}, so it is renamed to an attribute that is kept and does nothing. */
    public static final String GCC_STRUCT_MARK = "warn_unused";

    private static final int MAX_ERRORS_SHOWN = 5;
    private static final Pattern STANDARD_CPP_HEADER = Pattern.compile("'[a-z_]+' file not found");

    public Parser withFlags(List<String> others) {
        return new Parser(
                compilation,
                toolchain,
                Stream.concat(moreFlags.stream(), others.stream()).toList());
    }

    /** A parse, and clang's warnings under some options. */
    public record Checked(TranslationUnit parsed, List<TranslationUnit.Warning> warnings) {}

    /** As {@link #parse}, for the first look at a file and its flags. */
    public Checked parseAndCheck(List<String> warningOptions, int options) {
        List<String> flags = new ArrayList<>(ownFlags());
        flags.removeIf("-w"::equals);
        flags.addAll(warningOptions);
        flags.add("-Wno-error");
        TranslationUnit parsed;
        try {
            parsed = parse(compilation.unit().file(), flags, options);
        } catch (InputException e) {
            if (!(e.getCause() instanceof ToolException)) {
                refuseBadFlags();
            }
            throw e;
        }
        try {
            if (parsed.errors().stream().anyMatch(error -> error.place().line() == 0)) {
                refuseBadFlags();
            }
            if (OutputGuard.isWatching()) {
                parsed.files().forEach(file -> OutputGuard.reading(Path.of(file)));
            }
            List<TranslationUnit.Warning> warnings = parsed.warnings(warningOptions);

            if (warnings.stream().noneMatch(TranslationUnit.Warning::isError)) {
                return new Checked(parsed, warnings);
            }
            // Only -w tells an error that clang insists on from one that a flag or a pragma made.
            parsed.close();
            return new Checked(parse(options), warnings);
        } catch (RuntimeException e) {
            parsed.close();
            throw e;
        }
    }

    /** libclang does not say which flag it refuses, and aborts on an LLVM ERROR, such as an SDK that it cannot make out. */
    private void refuseBadFlags() {
        List<String> command = new ArrayList<>(
                List.of(toolchain.clang().executable().toString(), "-fsyntax-only", "-fno-crash-diagnostics"));
        command.addAll(flags(List.of()));
        command.add(toolchain.workspace().write("empty", "").toString());
        toolchain
                .workspace()
                .run(command)
                .errors()
                .lines()
                .filter(line -> line.matches("((clang[^: ]*: )?(fatal )?error|LLVM ERROR): (?!too many errors).*"))
                .findFirst()
                .ifPresent(refusal -> {
                    throw new InputException(compilation.unit().name() + ": "
                            + refusal.replaceFirst("(?i)^.*?error: ", "clang refuses its flags: "));
                });
    }

    /** Compiles the user's file, with any more source after it, and without optimising. */
    public Child.Result compile(String suffix, List<String> options, Path object) {
        Path source = suffix.isEmpty()
                ? compilation.unit().file()
                : toolchain.workspace().write("probe", compilation.unit().includeLine() + suffix);
        List<String> command =
                new ArrayList<>(List.of(toolchain.clang().executable().toString()));
        command.addAll(flags(options));
        command.addAll(withoutOptimising());
        command.addAll(List.of(
                "-fno-crash-diagnostics",
                "-fno-lto",
                "-Xclang",
                "-disable-llvm-passes",
                "-c",
                source.toString(),
                "-o",
                object.toString()));
        return toolchain.workspace().run(command, DumpFilter::read);
    }

    /** When it optimises, clang does not describe a class whose vtable is elsewhere. The file must still see the same macros. */
    private List<String> withoutOptimising() {
        String level = compilation.unit().flags().stream()
                .filter(flag -> flag.matches("-O([0-9sgz]|fast)?"))
                .reduce("-O0", (_, later) -> later);
        if (level.equals("-O0")) {
            return List.of();
        }
        return Stream.concat(
                        Stream.of("-O0", "-D__OPTIMIZE__", "-U__NO_INLINE__"),
                        level.matches("-O[sz]") ? Stream.of("-D__OPTIMIZE_SIZE__") : Stream.empty())
                .toList();
    }

    /** What the preprocessor prints under these flags. */
    public String preprocess(String... options) {
        List<String> command =
                new ArrayList<>(List.of(toolchain.clang().executable().toString()));
        command.addAll(flags(List.of(options)));
        command.add(compilation.unit().file().toString());
        return toolchain.workspace().run(command).output();
    }

    /** Parses the user's file, with these of libclang's options. Errors are the caller's to judge. */
    public TranslationUnit parse(int options) {
        return parse(compilation.unit().file(), ownFlags(), options);
    }

    private List<String> ownFlags() {
        return flags(
                hidesGccStruct()
                        ? List.of("-Dgcc_struct=" + GCC_STRUCT_MARK, "-D__gcc_struct__=" + GCC_STRUCT_MARK)
                        : List.of());
    }

    public boolean hidesGccStruct() {
        return toolchain.clang().major() < 22
                && LayoutFlags.of(compilation.unit().flags(), compilation.target())
                        .msBitFields();
    }

    /** Parses the user's file with more source after it. Errors are the caller's to judge. */
    public TranslationUnit parseWith(String suffix, List<String> flags, int options) {
        Path wrapper = toolchain.workspace().write("probe", compilation.unit().includeLine() + suffix);
        return parse(
                wrapper,
                flags(Stream.concat(Stream.of("-ferror-limit=0"), flags.stream())
                        .toList()),
                options);
    }

    /** Parses C of truesize's own, which sees neither the user's file nor its flags. */
    public TranslationUnit parseScratch(String source, List<String> flags) {
        return parse(toolchain.workspace().write("scratch.c", source), flags, 0);
    }

    /** A test for the paths of the user's own files, which remembers its answers. */
    public Predicate<String> usersFiles(OwnFiles own) {
        Map<String, Boolean> known = new HashMap<>();
        return path -> !path.isEmpty() && known.computeIfAbsent(path, _ -> own.hold(path) || !isSystemFile(path));
    }

    /** Whether a file belongs to the system, the C++ library, the compiler or the stand-in for the SDK. */
    public boolean isSystemFile(String path) {
        SystemHeaders headers = compilation.headers();
        Path clang = toolchain.clang().executable();
        return !path.equals(compilation.unit().file().toString())
                && (compilation.unit().displayName(path).startsWith(StandIn.DISPLAY_PREFIX)
                        || Stream.of(
                                        List.of(
                                                "/usr",
                                                headers.origin(),
                                                clang.resolveSibling("../include")
                                                        .normalize()
                                                        .toString()),
                                        List.of(toolchain
                                                .clang()
                                                .resourceFolder()
                                                .toString()),
                                        headers.flags(),
                                        headers.cppFlags())
                                .flatMap(List::stream)
                                .anyMatch(folder -> folder.startsWith("/")
                                        && Path.of(path)
                                                .normalize()
                                                .startsWith(Path.of(folder).normalize())));
    }

    private TranslationUnit parse(Path file, List<String> flags, int options) {

        ParserProcess process = new ParserProcess(
                toolchain,
                Stream.concat(Stream.of(file.toString()), flags.stream()).toList());
        try {
            // The JVM loads libclang's constants while the process loads libclang.
            int all = CXTranslationUnit_VisitImplicitAttributes() | options;
            process.greeting();
            return new TranslationUnit(compilation.unit(), process, toolchain.lexer(), all);
        } catch (RuntimeException e) {
            process.close();
            throw e;
        }
    }

    private List<String> flags(List<String> last) {
        return Stream.of(
                        List.of(
                                "-resource-dir",
                                toolchain.clang().resourceFolder().toString()),
                        installFolder(),
                        compilation.clangFlags(),
                        moreFlags,
                        last)
                .flatMap(List::stream)
                .toList();
    }

    /**
     * libclang does not know where it is installed, and reaches libstdc++ through the link {@code /lib} and then
     * {@code ..}. Before clang 19, an overlay of changed files resolves that path without following the link.
     */
    private List<String> installFolder() {
        return toolchain.clang().major() < 19 && compilation.target().os().isLinux()
                ? List.of(
                        "-ccc-install-dir",
                        String.valueOf(toolchain.clang().executable().getParent()))
                : List.of();
    }

    public FileOutcome.Refusal refusal(List<TranslationUnit.Diagnostic> errors, TranslationUnit parsed) {
        String shown = errors.stream()
                        .limit(MAX_ERRORS_SHOWN)
                        .map(error -> parsed.location(error.place()) + ": " + error.message() + "\n")
                        .collect(joining())
                + (errors.size() > MAX_ERRORS_SHOWN ? "and more errors after these\n" : "");
        Target target = compilation.target();
        if (errors.stream().noneMatch(TranslationUnit.Diagnostic::isMissingHeader)) {
            return new FileOutcome.Refusal(
                    shown + (compilation.unit().language().isObjC() ? adviceOnClasses(shown) : "") + "(reading "
                            + compilation.unit().name() + " for " + target + ")",
                    false);
        }
        return new FileOutcome.Refusal(
                shown
                        + (compilation.unit().language().isCpp()
                                        && STANDARD_CPP_HEADER.matcher(shown).find()
                                ? "The C++ library of %s was not found, and this machine's would give other layouts: %s."
                                        .formatted(target, CppLibrary.advice(target))
                                : compilation.headers().kind() == SystemHeaders.Kind.NONE
                                        ? "No system headers for %s were found: %s. For your own headers, add -I."
                                                .formatted(target, SystemHeaders.advice(target))
                                        : "Add its folder with -I. System headers for %s: %s."
                                                .formatted(
                                                        target,
                                                        compilation.headers().origin())),
                true);
    }

    private static String adviceOnClasses(String errors) {
        return errors.contains("unknown type name") || errors.contains("incomplete type")
                ? "Declare the type, or import its header and add the folder with -I.\n"
                : "";
    }
}
