package dev.truesize.cli;

import dev.truesize.layout.ObjCClassLayouts;
import dev.truesize.layout.Prediction;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.model.Selection;
import dev.truesize.read.clang.SourceReader;
import dev.truesize.read.macho.Binaries;
import dev.truesize.read.project.CompileCommands;
import dev.truesize.read.project.Inputs;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Parallel;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.verify.LiveObjects;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads source files, folders and compiled files for each target, and lays out what they declare. */
final class Predictor {
    private final SourceOptions options;
    private final Subcommand.Session session;
    private final Toolchain toolchain;
    private final Binaries binaries;
    private final List<Unit> named;

    /** The files found in folders. Not every header compiles alone, so one that fails is reported as skipped. */
    private final List<Path> foundPaths;

    private final Function<Path, Unit> unitOfFound;
    private final Selection selection;

    /** What one target's files declare, and every name that {@code --type} could have matched. */
    private record Read(Declarations declarations, List<String> knownNames) {}

    Predictor(SourceOptions options, List<Path> paths, Subcommand.Session session) {
        this.options = options;
        this.session = session;
        this.toolchain = options.toolchain(session);
        Inputs inputs = Inputs.of(paths);
        this.binaries = new Binaries(inputs.binaries());
        CompileCommands database =
                inputs.database() != null ? new CompileCommands(inputs.database()) : options.database();
        boolean wholeDatabase = inputs.sources().isEmpty()
                && inputs.folders().isEmpty()
                && inputs.binaries().isEmpty();
        this.named = wholeDatabase || !inputs.sources().isEmpty()
                ? options.units(inputs.sources(), database, session)
                : List.of();
        this.foundPaths = inputs.found();
        List<String> searched = inputs.folders().stream()
                .flatMap(folder -> Stream.of(
                        "-iquote",
                        folder.toString(),
                        "-I",
                        folder.resolve("include").toString(),
                        "-idirafter",
                        folder.toString()))
                .toList();
        this.unitOfFound = file ->
                options.units(List.of(file), database, session).getFirst().withFlags(List.of(), searched);
        List<Path> projectFolders = wholeDatabase && database != null ? database.projectFolders() : inputs.folders();
        this.selection = new Selection(
                options.selection().globs(),
                options.selection().all(),
                projectFolders.stream()
                        .map(folder -> folder.toAbsolutePath().normalize().toString())
                        .toList());
    }

    /** Without {@code --target}: those that are {@code preferred}, those of the compiled files, or the host. */
    List<Prediction> predict(List<Target> preferred) {
        ObjCClassLayouts.Assumptions given = options.objects.assumptions();
        List<Target> targets = options.target.targets(() -> !preferred.isEmpty()
                ? preferred
                : !binaries.targets().isEmpty()
                        ? binaries.targets()
                        : List.of(
                                wantsApple()
                                        ? Targets.ARM64_MACOS
                                        : session.host().target()));
        Supplier<List<Optional<Allocator>>> allocators = Parallel.start(() -> targets.stream()
                .map(one -> options.target.allocatorFor(one, session.host()))
                .toList());
        List<Read> read = Parallel.map(targets, this::read);
        selection.requireMatches(
                Stream.concat(read.stream().flatMap(one -> one.knownNames().stream()), binaries.knownNames().stream())
                        .collect(Collectors.toCollection(TreeSet::new)));
        options.objects.requireUsed(read.stream().map(Read::declarations).toList());
        return IntStream.range(0, targets.size())
                .mapToObj(i -> Prediction.of(
                        targets.get(i),
                        allocators.get().get(i).orElse(null),
                        read.get(i).declarations(),
                        LiveObjects.complete(given, read.get(i).declarations(), targets.get(i), session.host())))
                .toList();
    }

    private boolean wantsApple() {
        return !session.host().isMac()
                && !options.flags(session).contains("-fobjc-runtime=gcc")
                && (named.stream()
                                .anyMatch(unit -> unit.language().isObjC()
                                        && !unit.flags().contains("-fobjc-runtime=gcc"))
                        || foundPaths.stream().anyMatch(file -> file.toString().matches("(?is).*\\.mm?")));
    }

    private Read read(Target target) {
        List<SourceReader.Reading> readings = new ArrayList<>(read(named, target));
        Map<Path, InputException> failures = new ConcurrentSkipListMap<>();
        Parallel.map(foundPaths, file -> {
                    try {
                        return read(List.of(unitOfFound.apply(file)), target);
                    } catch (InputException e) {
                        failures.put(file, e);
                        return List.<SourceReader.Reading>of();
                    }
                })
                .forEach(readings::addAll);
        if (readings.isEmpty() && !failures.isEmpty()) {
            throw failures.values().iterator().next();
        }
        List<Declarations> parts = new ArrayList<>();
        failures.forEach((file, failure) -> parts.add(new Declarations(
                List.of(),
                List.of(),
                List.of(Declarations.Skipped.file(
                        file.toString(),
                        String.valueOf(failure.getMessage()).lines().findFirst().orElse(""))))));
        if (!binaries.targets().isEmpty()) {
            parts.add(binaries.read(target, selection));
        }
        return new Read(
                SourceReader.merge(readings, parts),
                readings.stream()
                        .flatMap(reading -> reading.knownNames().stream())
                        .toList());
    }

    private List<SourceReader.Reading> read(List<Unit> units, Target target) {
        return SourceReader.read(units, target, selection, toolchain, session.terminal()::progress);
    }
}
