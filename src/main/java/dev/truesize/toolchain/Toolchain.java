package dev.truesize.toolchain;

import static java.util.Objects.requireNonNull;

import dev.truesize.model.InputException;
import dev.truesize.target.Os;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tools of one run, each looked for once and only when needed. Thread-safe. */
public final class Toolchain {
    private final Workspace workspace;
    private final Map<Target, Path> sysroots;
    private final Map<Target, SystemHeaders> installedHeaders = new HashMap<>();
    private final Map<List<String>, Path> unpacked = new HashMap<>();
    private final CompilerRules rules;
    private final BackEnds backEnds;
    private final MuslLinker muslLinker;
    private final Lexer lexer = new Lexer(this);
    private @Nullable Clang clang;
    private @Nullable Path parser;
    private final Map<Boolean, Path> standIns = new HashMap<>();

    public Toolchain(Workspace workspace, Map<Target, Path> sysroots) {
        this.workspace = workspace;
        this.sysroots = Map.copyOf(sysroots);
        this.rules = new CompilerRules(workspace);
        this.backEnds = new BackEnds(workspace);
        this.muslLinker = new MuslLinker(workspace);
    }

    public CompilerRules rules() {
        return rules;
    }

    BackEnds backEnds() {
        return backEnds;
    }

    MuslLinker muslLinker() {
        return muslLinker;
    }

    public Lexer lexer() {
        return lexer;
    }

    public Workspace workspace() {
        return workspace;
    }

    public Host host() {
        return workspace.host();
    }

    public synchronized Clang clang() {
        if (clang == null) {
            clang = Clang.find(workspace);
        }
        return clang;
    }

    /** Whether {@link #clang} writes object code for a target. It parses, and emits LLVM's IR, for every target. */
    public boolean hasBackEnd(Target target) {
        return !backEnds.lacks(clang().executable(), target.arch());
    }

    /** The program that runs libclang. */
    public synchronized Path parser() {
        if (parser == null) {
            parser = NativeProgram.PARSER.file(this);
        }
        return parser;
    }

    /** The library that records a program's heap. */
    public Path recorder() {
        return NativeProgram.recorder(host().isMac()).file(this);
    }

    /** The headers that the user's code is read against. */
    public SystemHeaders headers(Target target) {
        return headers(target, null);
    }

    /** The user's {@code --sysroot} wins over that of a build. */
    public SystemHeaders headers(Target target, @Nullable Path buildsSysroot) {
        Path sysroot = sysroots.containsKey(target) ? sysroots.get(target) : buildsSysroot;
        return sysroot != null ? SystemHeaders.sysroot(sysroot, target, host()) : installedHeaders(target);
    }

    /** The headers that go with the libraries on this machine, which the harness is built against. */
    public synchronized SystemHeaders installedHeaders(Target target) {
        return installedHeaders.computeIfAbsent(target, _ -> SystemHeaders.find(target, workspace));
    }

    /** A folder that holds copies of these files from {@code native/}. */
    public synchronized Path nativeFolder(List<String> names) {
        return unpacked.computeIfAbsent(names, _ -> {
            Path folder = workspace.newFile("native");
            names.forEach(name -> writeFile(folder.resolve(name), nativeText(name)));
            return folder;
        });
    }

    /** What Objective-C is compiled with: Apple's language on every target, and the stand-in where there is no SDK. */
    public synchronized List<String> objCFlags(Compilation compilation) {
        Optional<String> runtime = compilation.unit().flags().stream()
                .filter(flag -> flag.startsWith("-fobjc-runtime="))
                .findFirst();
        if (runtime.filter(flag -> !flag.matches(".*=(gcc|macosx|ios|watchos)(-[0-9.]+)?"))
                .isPresent()) {
            throw new InputException(
                    runtime.get() + " is beyond the model, which knows Apple's runtime and GNU's (-fobjc-runtime=gcc)");
        }
        List<String> flags = new ArrayList<>(List.of("-fno-spell-checking", "-ferror-limit=0"));
        if (!compilation.usesGnuRuntime()) {
            flags.addAll(List.of("-fblocks", "-fobjc-weak"));
            flags.addAll(compilation.target().os().isApple() ? List.of() : List.of("-fobjc-runtime=macosx-10.15"));
        }
        if (compilation.usesStandIn()) {
            Os os = compilation.target().os();
            Path standIn = standIns.computeIfAbsent(
                    os == Os.MACOS || !os.isApple(), withAppKit -> StandIn.unpack(this, withAppKit));
            flags.addAll(List.of("-idirafter", standIn.toString()));
        }
        return flags;
    }

    public static void writeFile(Path file, String text) {
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write a temporary file", e);
        }
    }

    public static String nativeText(String name) {
        return Resources.text("native/" + name);
    }
}
