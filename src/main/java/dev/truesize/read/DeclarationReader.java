package dev.truesize.read;

import dev.truesize.input.FileOutcome;
import dev.truesize.input.Input;
import dev.truesize.input.OtherBuilds;
import dev.truesize.input.Purpose;
import dev.truesize.input.ReadRequest;
import dev.truesize.input.Source;
import dev.truesize.input.SourceFile;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Unread;
import dev.truesize.read.project.SourceSet;
import dev.truesize.read.project.Surroundings;
import dev.truesize.read.source.SourceReader;
import dev.truesize.read.source.parser.ParserProcess;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.toolchain.process.ToolException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The reading service: paths and options go in, and declarations come out, with all that could not be read. Thread-safe. */
public final class DeclarationReader {
    private final Toolchain toolchain;
    private final Consumer<String> progress;
    private final SourceSet sources;
    private final CompiledFiles binaries;
    private final Purpose purpose;
    private final EarlierReads earlier;

    /** A target's reading, or the message of a named file whose headers that target lacks. */
    public sealed interface Attempt {
        /** Every named file was read. */
        record Read(Reading reading) implements Attempt {}

        /** A named file includes a header that was not found. */
        record HeadersMissing(String message) implements Attempt {}
    }

    /** Finds the files. {@code progress} is told what is being read, from several threads. */
    public DeclarationReader(ReadRequest request, Toolchain toolchain, Consumer<String> progress) {
        this(request, Purpose.LAYOUTS, toolchain, progress);
    }

    public DeclarationReader(ReadRequest request, Purpose purpose, Toolchain toolchain, Consumer<String> progress) {
        this(request, purpose, new EarlierReads(), toolchain, progress);
    }

    public DeclarationReader(
            ReadRequest request,
            Purpose purpose,
            EarlierReads earlier,
            Toolchain toolchain,
            Consumer<String> progress) {
        this.earlier = earlier;
        this.purpose = purpose;
        this.toolchain = toolchain;
        this.progress = progress;
        this.sources = new SourceSet(request, toolchain);
        this.binaries = new CompiledFiles(
                sources.binaries(),
                file -> request.inputs().contains(new Input.AtPath(file)),
                toolchain.host(),
                purpose);
    }

    /** libclang's version, in words. */
    public static String parserVersion(Toolchain toolchain) {
        return ParserProcess.version(toolchain);
    }

    /** For a job that has to compile what it reads. */
    public DeclarationReader requireSource() {
        if (!sources.binaries().isEmpty()) {
            throw new InputException(sources.binaries().getFirst()
                    + ": this command needs source. show, audit, check, classes and decode read compiled files");
        }
        return this;
    }

    public boolean readsSource() {
        return !sources.namedFiles().isEmpty() || !sources.allFound().isEmpty();
    }

    /** The source files that the user named, as opposed to those found in a folder or a database. */
    public List<String> namedFiles() {
        return sources.namedFiles();
    }

    /** The source files in folders, or in a database that is read whole. */
    public List<Path> foundFiles() {
        return sources.allFound();
    }

    /** Those that the entries of a compilation database name. */
    public List<Target> databaseTargets() {
        return sources.databaseTargets();
    }

    /** Those that a compilation database names, or else those of the compiled files. */
    public List<Target> statedTargets() {
        return databaseTargets().isEmpty() ? binaries.targets() : databaseTargets();
    }

    /** The targets that the input itself speaks for: the stated ones, an Xcode project's, and macOS for Objective-C. */
    public List<Target> impliedTargets() {
        if (!statedTargets().isEmpty()) {
            return statedTargets();
        }
        List<Target> ofXcode = sources.xcodeTargets();
        if (!ofXcode.isEmpty()) {
            return ofXcode;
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
        if (!target.isKnown() && readsSource()) {
            throw new InputException("truesize has no rules for " + target + ", and so reads no source for it");
        }
        Optional<Surroundings> project =
                purpose == Purpose.REORDERING ? Optional.of(sources.surroundings()) : Optional.empty();
        SourceReader reader = new SourceReader(
                sources.selection(),
                purpose,
                sources.outline(),
                project.map(Surroundings::otherBuilds).orElse(OtherBuilds.NONE),
                toolchain);
        ReadingBuilder reading = new ReadingBuilder(target);
        for (FileOutcome outcome : Parallel.map(sources.named(target), source -> read(source, target, reader))) {
            switch (outcome) {
                case SourceFile file -> reading.add(file, true);
                case FileOutcome.Refusal refusal -> {
                    return refuse(refusal);
                }
            }
        }
        Map<Boolean, List<Path>> isHeader =
                sources.found(target).stream().collect(Collectors.partitioningBy(Language::isHeader));
        List<FileOutcome.Refusal> refusals =
                new ArrayList<>(readFound(isHeader.getOrDefault(false, List.of()), target, reader, reading));
        // A header may need what its sources include or define before it.
        refusals.addAll(readFound(
                isHeader.getOrDefault(true, List.of()).stream()
                        .filter(header -> !reading.hasIncluded(header))
                        .toList(),
                target,
                reader,
                reading));
        if (!reading.hasSource() && !refusals.isEmpty()) {
            return refuse(refusals.getFirst());
        }
        reading.add(sources.remarks(target), List.of());
        project.ifPresent(reading::add);
        if (!binaries.targets().isEmpty()) {
            binaries.addTo(reading, target, sources.selection());
        }
        return new Attempt.Read(reading.build());
    }

    private static Attempt refuse(FileOutcome.Refusal refusal) {
        if (refusal.missingInclude()) {
            return new Attempt.HeadersMissing(refusal.message());
        }
        throw new InputException(refusal.message());
    }

    /** Returns the refusals, which it has entered as unread files. */
    private List<FileOutcome.Refusal> readFound(
            List<Path> paths, Target target, SourceReader reader, ReadingBuilder reading) {
        List<FileOutcome.Refusal> refusals = new ArrayList<>();
        if (paths.isEmpty()) {
            return refusals;
        }
        Parallel.forEachInOrder(paths, path -> readFound(path, target, reader), (path, outcomes) -> {
            for (FileOutcome outcome : outcomes) {
                switch (outcome) {
                    case SourceFile file -> reading.add(file, purpose.compiles());
                    case FileOutcome.Refusal refusal -> {
                        refusals.add(refusal);
                        Unread unread = new Unread.File(
                                new Location(path.toString(), 0),
                                refusal.message().lines().findFirst().orElse(""));
                        reading.add(new Declarations(List.of(), List.of(), List.of(unread)), List.of());
                    }
                }
            }
        });
        return refusals;
    }

    /** A database may compile one file in several ways. */
    private List<FileOutcome> readFound(Path file, Target target, SourceReader reader) {
        try {
            return sources.found(file, target).stream()
                    .map(source -> read(source, target, reader))
                    .toList();
        } catch (InputException e) {
            return List.of(new FileOutcome.Refusal(String.valueOf(e.getMessage()), false));
        }
    }

    private FileOutcome read(Source source, Target target, SourceReader reader) {
        return purpose == Purpose.REORDERING
                ? earlier.orElse(source, target, () -> readAfresh(source, target, reader))
                : readAfresh(source, target, reader);
    }

    private FileOutcome readAfresh(Source source, Target target, SourceReader reader) {
        progress.accept(target + ": reading " + source.unit().name());
        try {
            return reader.read(source, target);
        } catch (ToolException.OverLimit e) {
            throw new InputException(source.unit().name() + ": " + e.getMessage(), e);
        }
    }
}
