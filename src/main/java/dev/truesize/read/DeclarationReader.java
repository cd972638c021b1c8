package dev.truesize.read;

import dev.truesize.model.DeclarationMerger;
import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.Unread;
import dev.truesize.read.clang.LibClang;
import dev.truesize.read.clang.SourceReader;
import dev.truesize.read.macho.Binaries;
import dev.truesize.read.project.SourceSet;
import dev.truesize.target.Abi;
import dev.truesize.target.Compiler;
import dev.truesize.target.LayoutFlags;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Parallel;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The reading service: paths and options go in, and declarations come out, with all that could not be read. Thread-safe. */
public final class DeclarationReader {
    private final Toolchain toolchain;
    private final Consumer<String> progress;
    private final SourceSet sources;
    private final Binaries binaries;

    /** A target's reading, or the message of a named file whose headers that target lacks. */
    public sealed interface Attempt {
        /** Every named file was read. */
        record Read(Reading reading) implements Attempt {}

        /** A named file includes a header that was not found. */
        record HeadersMissing(String message) implements Attempt {}
    }

    /** Finds the files. {@code progress} is told what is being read, from several threads. */
    public DeclarationReader(ReadRequest request, Toolchain toolchain, Consumer<String> progress) {
        this.toolchain = toolchain;
        this.progress = progress;
        this.sources = new SourceSet(request, toolchain.workspace());
        this.binaries = new Binaries(sources.binaries());
    }

    /** Loads the parser, and returns its version in words. */
    public static String parserVersion(Toolchain toolchain) {
        return LibClang.load(toolchain.clang());
    }

    /** For a job that has to compile what it reads. */
    public DeclarationReader requireSource() {
        if (!sources.binaries().isEmpty()) {
            throw new InputException(sources.binaries().getFirst()
                    + ": this command needs source. show, audit, classes and decode read Mach-O files");
        }
        return this;
    }

    /** The source files that the user named, as opposed to those found in a folder or a database. */
    public List<String> namedFiles() {
        return sources.named().stream().map(Unit::name).toList();
    }

    /** The targets that the input itself speaks for: a binary's own, and Apple's for Objective-C on another system. */
    public List<Target> impliedTargets() {
        if (!binaries.targets().isEmpty()) {
            return binaries.targets();
        }
        return !toolchain.host().isMac() && sources.holdsApplesObjC() ? List.of(Targets.ARM64_MACOS) : List.of();
    }

    /** Refuses a named file that does not compile. One that was found is listed as unread. */
    public Reading read(Target target) {
        return switch (attempt(target)) {
            case Attempt.Read read -> read.reading();
            case Attempt.HeadersMissing missing -> throw new InputException(missing.message());
        };
    }

    /** As {@link #read}, for a caller that can do without a target. */
    public Attempt attempt(Target target) {
        List<SourceFile> files = new ArrayList<>();
        for (FileOutcome outcome : Parallel.map(sources.named(), unit -> read(unit, target))) {
            switch (outcome) {
                case SourceFile file -> files.add(file);
                case FileOutcome.Refusal refusal -> {
                    return refuse(refusal);
                }
            }
        }
        List<FileOutcome> found = Parallel.map(sources.found(), path -> readFound(path, target));
        List<Unread> unread = new ArrayList<>();
        for (int i = 0; i < found.size(); i++) {
            switch (found.get(i)) {
                case SourceFile file -> files.add(file);
                case FileOutcome.Refusal refusal ->
                    unread.add(new Unread.File(
                            new Location(sources.found().get(i).toString(), 0),
                            refusal.message().lines().findFirst().orElse("")));
            }
        }
        if (files.isEmpty() && !found.isEmpty() && found.getFirst() instanceof FileOutcome.Refusal refusal) {
            return refuse(refusal);
        }
        return new Attempt.Read(merge(target, files, unread));
    }

    private static Attempt refuse(FileOutcome.Refusal refusal) {
        if (refusal.missingInclude()) {
            return new Attempt.HeadersMissing(refusal.message());
        }
        throw new InputException(refusal.message());
    }

    private FileOutcome readFound(Path file, Target target) {
        try {
            return read(sources.unitOfFound(file), target);
        } catch (InputException e) {
            return new FileOutcome.Refusal(String.valueOf(e.getMessage()), false);
        }
    }

    private FileOutcome read(Unit unit, Target target) {
        progress.accept(target + ": reading " + unit.name());
        return SourceReader.read(unit, target, sources.selection(), toolchain);
    }

    private Reading merge(Target target, List<SourceFile> files, List<Unread> unread) {
        Map<String, String> paths = new HashMap<>();
        DeclarationMerger merger = new DeclarationMerger(file -> paths.computeIfAbsent(
                file, _ -> Path.of(file).toAbsolutePath().normalize().toString()));
        List<String> knownNames = new ArrayList<>(binaries.knownNames());
        for (SourceFile file : files) {
            merger.add(file.declarations());
            knownNames.addAll(file.knownNames());
        }
        merger.add(new Declarations(List.of(), List.of(), unread));
        if (!binaries.targets().isEmpty()) {
            merger.add(binaries.read(target, sources.selection()));
        }
        return new Reading(commonAbi(target, files), files, merger.result(), knownNames);
    }

    /** A file whose flags give other layouts than these is shown with the compiler's figures. */
    private static Abi commonAbi(Target target, List<SourceFile> files) {
        if (files.size() < 2) {
            return files.isEmpty() ? Abi.of(target) : files.getFirst().abi();
        }
        // Only the files that hold a wide _BitInt have asked the compiler for its rule.
        Compiler compiler = Collections.min(
                files.stream().map(file -> file.abi().compiler()).toList(),
                Comparator.comparing(Compiler::alignsWideBitIntTo16));
        Map<LayoutFlags, Long> votes =
                files.stream().collect(Collectors.groupingBy(file -> file.abi().flags(), Collectors.counting()));
        return new Abi(
                target,
                compiler,
                Collections.max(
                        votes.keySet(),
                        Comparator.<LayoutFlags, Long>comparing(flags -> votes.getOrDefault(flags, 0L))
                                .thenComparing(LayoutFlags::toString)));
    }
}
