package dev.truesize.toolchain;

import dev.truesize.target.Arch;
import dev.truesize.target.Os;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether this host can run a target's programs, and how. */
public sealed interface Execution {

    /**
     * The host can run the target's programs.
     *
     * @param launcher the words that go before the program
     * @param emulator null when the program runs natively
     */
    record Possible(List<String> launcher, @Nullable String emulator) implements Execution {
        public Possible {
            launcher = List.copyOf(launcher);
        }

        @Override
        public String describe() {
            return emulator == null ? "natively" : "under " + emulator;
        }
    }

    /**
     * The host cannot run the target's programs.
     *
     * @param remedy the command that would make it possible, if there is one
     */
    record Impossible(String reason, @Nullable String remedy) implements Execution {
        @Override
        public String describe() {
            return remedy == null ? reason : reason + " (" + remedy + ")";
        }
    }

    /** How a program runs, or why it cannot. */
    String describe();

    static Execution of(Target target, Toolchain toolchain) {
        Host host = toolchain.host();
        if (host.isMac() && target.os() == Os.MACOS) {
            return onMac(target, toolchain.workspace());
        }
        if (host.isLinux() && target.os().isLinux()) {
            return host.is(target) ? new Possible(List.of(), null) : withOtherLibrary(target, toolchain);
        }
        return new Impossible("this host cannot run " + target.os().title() + " programs", null);
    }

    /** The JVM may itself be under Rosetta, so the processor is asked for, and each architecture named. */
    private static Execution onMac(Target target, Workspace workspace) {
        boolean appleSilicon = workspace.host().is(Targets.ARM64_MACOS)
                || workspace
                        .ask(workspace.host().root().resolve("usr/sbin/sysctl").toString(), "-n", "hw.optional.arm64")
                        .filter("1"::equals)
                        .isPresent();
        if (!appleSilicon) {
            return target.arch() == Arch.X86_64
                    ? new Possible(List.of(), null)
                    : new Impossible("an Intel Mac cannot run arm64 programs", null);
        }
        String arch = workspace.host().root().resolve("usr/bin/arch").toString();
        if (target.arch() == Arch.ARM64) {
            return new Possible(List.of(arch, "-arm64"), null);
        }
        return workspace.ask(arch, "-x86_64", "/usr/bin/true").isPresent()
                ? new Possible(List.of(arch, "-x86_64"), "Rosetta")
                : new Impossible("Rosetta is not installed", "softwareupdate --install-rosetta");
    }

    /** The program is static, so it needs nothing of this machine but the kernel, and qemu for another processor. */
    private static Execution withOtherLibrary(Target target, Toolchain toolchain) {
        if (target.os() == Os.MUSL && toolchain.host().program("zig").isEmpty()) {
            return new Impossible("zig, which links with musl, is not installed", "put zig on PATH");
        }
        if (target.os() == Os.MUSL && toolchain.host().is(Targets.of(target.arch(), Os.LINUX))) {
            return new Possible(List.of(), null);
        }
        String name = "qemu-" + target.arch().names().qemu();
        Optional<Path> qemu =
                toolchain.host().program(name).or(() -> toolchain.host().program(name + "-static"));
        if (qemu.isEmpty()) {
            return new Impossible(name + " is not installed", "apt-get install qemu-user");
        }
        boolean hasLibgcc = Files.isDirectory(
                toolchain.host().root().resolve("usr/lib/gcc-cross/" + SystemHeaders.gnuTriple(target)));
        if (target.os() == Os.LINUX
                && (toolchain.installedHeaders(target).kind() != SystemHeaders.Kind.CROSS_PACKAGE || !hasLibgcc)) {
            return new Impossible(
                    "no C library for " + target + " is installed",
                    "apt-get install libc6-dev-%s-cross 'libgcc-*-dev-%1$s-cross'"
                            .formatted(target.arch().names().debian()));
        }
        return new Possible(List.of(qemu.get().toString()), name);
    }
}
