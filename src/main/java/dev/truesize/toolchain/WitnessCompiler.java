package dev.truesize.toolchain;

import dev.truesize.target.Os;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.process.ToolException;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The compiler whose object code is the evidence: the clang that goes with libclang, or the one given by {@code --cc}.
 *
 * @param onlyTarget gcc compiles for one target; null for clang, which takes any that it has a back end for
 */
public record WitnessCompiler(
        Path executable,
        String version,
        boolean isClang,
        @Nullable Target onlyTarget) {

    public static WitnessCompiler standard(Toolchain toolchain) {
        return named(toolchain.clang().executable().toString(), toolchain);
    }

    public static WitnessCompiler named(String program, Toolchain toolchain) {
        Workspace workspace = toolchain.workspace();
        Path executable = toolchain
                .host()
                .program(program)
                .orElseThrow(() -> new ToolException("cannot find the compiler " + program));
        String version = workspace
                .ask(executable.toString(), "--version")
                .orElseThrow(() -> new ToolException(program + " --version failed: is it a C compiler?"));
        if (version.contains("clang")) {
            return new WitnessCompiler(
                    executable, version.replaceFirst(" version", "").replaceFirst(" \\(.*", ""), true, null);
        }
        String machine = workspace
                .ask(executable.toString(), "-dumpmachine")
                .orElseThrow(() -> new ToolException(program + " is neither clang nor gcc"));
        return new WitnessCompiler(executable, version.replaceFirst(" \\(.*\\)", ""), false, Targets.named(machine));
    }

    /** This compiler, or for plain gcc its cross sibling on PATH; empty if neither serves the target. */
    public Optional<WitnessCompiler> forTarget(Target target, Toolchain toolchain) {
        if (isClang) {
            return toolchain.backEnds().lacks(executable, target.arch()) ? Optional.empty() : Optional.of(this);
        }
        if (target.equals(onlyTarget)) {
            return Optional.of(this);
        }
        return toolchain
                .host()
                .program(SystemHeaders.gnuTriple(target) + "-" + executable.getFileName())
                .map(sibling -> named(sibling.toString(), toolchain));
    }

    /** Why {@link #forTarget} is empty. */
    public String whyNotFor(Target target) {
        return version
                + (isClang ? " has no back end for " + target.arch().label() : " does not compile for " + target);
    }

    /** Compiles {@code source}, which includes the user's file, with the user's flags. */
    public List<String> compileCommand(Compilation compilation, Path source, Path object) {
        List<String> command = new ArrayList<>(List.of(executable.toString()));
        command.addAll(isClang ? compilation.clangFlags() : compilation.portableFlags());
        if (isClang) {
            command.add("-fno-crash-diagnostics");
        }
        if (compilation.unit().language().isCpp()) {
            command.addAll(Clang.OPEN_ACCESS);
        }
        // Bitcode holds no table to read, and separate sections let the linker drop the user's own code.
        command.addAll(List.of(
                "-fno-lto",
                "-ffunction-sections",
                "-fdata-sections",
                "-c",
                source.toString(),
                "-o",
                object.toString()));
        return command;
    }

    /** Builds a program from truesize's own sources and objects, against the libraries on this machine. */
    public List<String> linkCommand(Target target, Toolchain toolchain, List<String> inputs, Path program) {
        if (target.os() == Os.MUSL && !toolchain.host().is(target)) {
            return toolchain.muslLinker().linkCommand(target, inputs, program);
        }
        List<String> command = new ArrayList<>(List.of(executable.toString()));
        if (isClang) {
            command.add("--target=" + target.triple());
            command.addAll(toolchain.installedHeaders(target).flags());
        }
        if (target.os().isApple()) {
            command.add("-Wl,-dead_strip");
        } else {
            command.add("-Wl,--gc-sections");
        }
        if (!toolchain.host().isMac() && !toolchain.host().is(target)) {
            command.addAll(isClang ? List.of("-fuse-ld=lld") : List.of());
            command.addAll(target.os() == Os.LINUX ? List.of("-static") : List.of());
        }
        // Without -fno-builtin the compiler may reason an allocation away.
        command.add("-fno-builtin");
        command.addAll(inputs);
        command.addAll(List.of("-o", program.toString()));
        return command;
    }
}
