package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.CXTranslationUnit_SkipFunctionBodies;
import static java.util.stream.Collectors.joining;

import dev.truesize.model.InputException;
import dev.truesize.read.FileOutcome;
import dev.truesize.target.LayoutFlags;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Child;
import dev.truesize.toolchain.Clang;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.CppLibrary;
import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.ToolException;
import dev.truesize.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses one compilation with libclang, after clang's own process has shown that it survives the input. */
record Parser(Compilation compilation, Toolchain toolchain, List<String> moreFlags) {
    /** Before version 22 clang drops {@code gcc_struct}, so it is renamed to an attribute that is kept and does nothing. */
    static final String GCC_STRUCT_MARK = "warn_unused";

    private static final int MAX_ERRORS_SHOWN = 5;
    private static final Pattern STANDARD_CPP_HEADER = Pattern.compile("'[a-z_]+' file not found");

    Parser withFlags(List<String> others) {
        return new Parser(
                compilation,
                toolchain,
                Stream.concat(moreFlags.stream(), others.stream()).toList());
    }

    /** Input that crashes or hangs the parser would take this JVM with it, so a child process goes first. Returns its warnings about layout. */
    List<String> rehearse() {
        return IgnoredAttributes.in(rehearse(compilation.unit().file(), IgnoredAttributes.FLAGS), compilation.unit());
    }

    private String rehearse(Path file, List<String> lastFlags) {
        Clang clang = toolchain.clang();
        List<String> command = new ArrayList<>(List.of(
                clang.executable().toString(), "-fsyntax-only", "-fno-crash-diagnostics", "-fno-caret-diagnostics"));
        command.addAll(flags(lastFlags));
        command.removeIf(flag -> flag.equals("-w") && lastFlags.equals(IgnoredAttributes.FLAGS));
        command.add(file.toString());
        Child rehearsal = toolchain.workspace().start(command, Map.of("LLVM_DISABLE_SYMBOLIZATION", "1"));
        LibClang.load(clang);
        LibClang.linkAhead();
        Child.Result result;
        try {
            result = rehearsal.await();
        } catch (ToolException e) {
            throw new InputException(
                    compilation.unit().name() + ": " + e.getMessage()
                            + ". Does a macro or an include expand without end?",
                    e);
        }
        if (result.exitCode() > 1 || result.errors().contains("clang frontend command failed")) {
            throw new InputException(compilation.unit().name()
                    + ": this file crashes clang itself. An expression or a declaration may be nested too deeply");
        }
        // libclang would abort on what the driver calls an LLVM ERROR, such as an SDK that it cannot make out.
        result.errors()
                .lines()
                .filter(line -> line.matches("((clang[^: ]*: )?(fatal )?error|LLVM ERROR): (?!too many errors).*"))
                .findFirst()
                .ifPresent(refusal -> {
                    throw new InputException(compilation.unit().name() + ": "
                            + refusal.replaceFirst("(?i)^.*?error: ", "clang refuses its flags: "));
                });
        return result.errors();
    }

    /** Compiles the user's file, with any more source after it, and without optimising. */
    Child.Result compile(String suffix, List<String> options, Path object) {
        Path source = suffix.isEmpty()
                ? compilation.unit().file()
                : toolchain.workspace().write("probe", compilation.unit().includeLine() + suffix);
        List<String> command =
                new ArrayList<>(List.of(toolchain.clang().executable().toString()));
        command.addAll(flags(options));
        command.addAll(List.of(
                "-fno-crash-diagnostics",
                "-fno-lto",
                "-Xclang",
                "-disable-llvm-passes",
                "-c",
                source.toString(),
                "-o",
                object.toString()));
        return toolchain.workspace().run(command);
    }

    /** What the preprocessor prints under these flags. */
    String preprocess(String... options) {
        List<String> command =
                new ArrayList<>(List.of(toolchain.clang().executable().toString()));
        command.addAll(flags(List.of(options)));
        command.add(compilation.unit().file().toString());
        return toolchain.workspace().run(command).output();
    }

    /** Parses the user's file, with these of libclang's options. Errors are the caller's to judge. */
    TranslationUnit parse(int options) {
        return new TranslationUnit(
                compilation.unit(),
                compilation.unit().file(),
                flags(
                        hidesGccStruct()
                                ? List.of("-Dgcc_struct=" + GCC_STRUCT_MARK, "-D__gcc_struct__=" + GCC_STRUCT_MARK)
                                : List.of()),
                options);
    }

    private boolean hidesGccStruct() {
        return toolchain.clang().major() < 22
                && LayoutFlags.of(compilation.unit().flags(), compilation.target())
                        .msBitFields();
    }

    /** Parses the user's file with source after it that expands the user's macros, and so needs a rehearsal of its own. */
    TranslationUnit rehearseAndParseWith(String suffix) {
        Path wrapper = toolchain.workspace().write("probe", compilation.unit().includeLine() + suffix);
        List<String> flags = List.of("-ferror-limit=0", "-fno-spell-checking");
        rehearse(wrapper, flags);
        return new TranslationUnit(compilation.unit(), wrapper, flags(flags), CXTranslationUnit_SkipFunctionBodies());
    }

    /** Parses the user's file with more source after it. Errors are the caller's to judge. */
    TranslationUnit parseWith(String suffix, List<String> flags) {
        Path wrapper = toolchain.workspace().write("probe", compilation.unit().includeLine() + suffix);
        return new TranslationUnit(
                compilation.unit(),
                wrapper,
                flags(Stream.concat(Stream.of("-ferror-limit=0"), flags.stream())
                        .toList()),
                0);
    }

    private List<String> flags(List<String> last) {
        return Stream.of(
                        List.of(
                                "-resource-dir",
                                toolchain.clang().resourceFolder().toString()),
                        compilation.clangFlags(),
                        moreFlags,
                        last)
                .flatMap(List::stream)
                .toList();
    }

    FileOutcome.Refusal refusal(List<TranslationUnit.Diagnostic> errors, TranslationUnit parsed) {
        String shown = errors.stream()
                        .limit(MAX_ERRORS_SHOWN)
                        .map(error -> parsed.location(error.place()) + ": " + error.message() + "\n")
                        .collect(joining())
                + (errors.size() > MAX_ERRORS_SHOWN ? "and more errors after these\n" : "");
        Target target = compilation.target();
        if (errors.stream().noneMatch(MissingHeaders::isAbout)) {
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
