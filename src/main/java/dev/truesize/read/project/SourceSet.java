package dev.truesize.read.project;

import dev.truesize.model.InputException;
import dev.truesize.model.Selection;
import dev.truesize.read.Input;
import dev.truesize.read.ReadRequest;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that a request stands for, and the flags of each. */
public final class SourceSet {
    private final ReadRequest request;
    private final Workspace workspace;
    private final SortedPaths paths;
    private final @Nullable CompileCommands database;
    private final List<Unit> named = new ArrayList<>();
    private final List<Path> found;
    private final Selection selection;

    public SourceSet(ReadRequest request, Workspace workspace) {
        this.request = request;
        this.workspace = workspace;
        this.paths = SortedPaths.of(request.inputs().stream()
                .flatMap(input -> input instanceof Input.AtPath at ? Stream.of(at.path()) : Stream.empty())
                .toList());
        Path databaseFile = paths.database() != null ? paths.database() : request.database();
        this.database = databaseFile == null ? null : new CompileCommands(databaseFile);
        for (Input input : request.inputs().stream().distinct().toList()) {
            switch (input) {
                case Input.Text text -> named.add(Unit.of(text.name(), text.text(), flagsFor(Path.of("-")), workspace));
                case Input.AtPath at
                when paths.sources().contains(at.path()) ->
                    named.add(Unit.of(at.path(), flagsFor(at.path()), workspace));
                case Input.AtPath _ -> {}
            }
        }
        boolean onlyDatabase =
                named.isEmpty() && paths.folders().isEmpty() && paths.binaries().isEmpty();
        this.found = onlyDatabase && database != null ? database.files() : paths.found();
        if (onlyDatabase && found.isEmpty()) {
            throw new InputException("name a source file, or - for standard input");
        }
        List<Path> folders = onlyDatabase && database != null ? database.projectFolders() : paths.folders();
        this.selection = request.selection()
                .withProjectFolders(folders.stream()
                        .map(folder -> folder.toAbsolutePath().normalize().toString())
                        .toList());
    }

    public List<Unit> named() {
        return named;
    }

    /** The source files in folders, or in a database that is read whole. */
    public List<Path> found() {
        return found;
    }

    public List<Path> binaries() {
        return paths.binaries();
    }

    /** The request's, in which the project's own headers count as named. */
    public Selection selection() {
        return selection;
    }

    public Unit unitOfFound(Path file) {
        List<String> searched = paths.folders().stream()
                .flatMap(folder -> Stream.of(
                        "-iquote",
                        folder.toString(),
                        "-I",
                        folder.resolve("include").toString(),
                        "-idirafter",
                        folder.toString()))
                .toList();
        return Unit.of(file, flagsFor(file), workspace).withFlags(List.of(), searched);
    }

    public boolean holdsApplesObjC() {
        return named.stream()
                        .anyMatch(unit ->
                                unit.language().isObjC() && !unit.flags().contains(Compilation.GNU_RUNTIME))
                || found.stream()
                        .anyMatch(file -> file.toString().matches("(?is).*\\.mm?")
                                && !flagsFor(file).contains(Compilation.GNU_RUNTIME));
    }

    private List<String> flagsFor(Path file) {
        List<String> flags = new ArrayList<>(database == null ? List.of() : database.flagsFor(file));
        flags.addAll(request.flags());
        return flags;
    }
}
