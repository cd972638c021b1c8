package dev.truesize.read.project;

import dev.truesize.input.Input;
import dev.truesize.input.ProjectOutline;
import dev.truesize.input.ReadRequest;
import dev.truesize.input.Source;
import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.model.ProjectFiles;
import dev.truesize.model.Selection;
import dev.truesize.report.Words;
import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that a request stands for, and how each is compiled. */
public final class SourceSet {
    /** What {@code --type} can name when no file is given. */
    private static final Input.Text STANDARD_TYPES =
            new Input.Text("<standard types>", "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n");

    private final ReadRequest request;
    private final Workspace workspace;
    private final SysrootFlag flags;
    private final Predicate<Path> wanted;
    private final SortedPaths paths;
    private final @Nullable CompileCommands database;
    private final boolean readsWholeDatabase;
    private final List<Unit> named = new ArrayList<>();
    private final Selection selection;
    private final ProjectOutline outline;
    private final @Nullable Project project;

    private record Project(HeaderSearch headers, PrefixHeaders prefixes) {}

    public SourceSet(ReadRequest request, Workspace workspace) {
        this.request = request;
        this.workspace = workspace;
        this.flags = SysrootFlag.in(request.flags());
        for (Path path : request.excluded()) {
            if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
                throw new InputException("--exclude " + path + ": no such file or folder");
            }
        }
        List<String> excluded =
                request.excluded().stream().map(SourceSet::absolute).toList();
        ProjectFiles leftOut = new ProjectFiles(List.of(), excluded);
        this.wanted = file -> excluded.isEmpty() || !leftOut.exclude(absolute(file));
        this.paths = SortedPaths.of(
                request.inputs().stream()
                        .flatMap(input -> input instanceof Input.AtPath at ? Stream.of(at.path()) : Stream.empty())
                        .toList(),
                wanted);
        Path databaseFile = paths.database() != null ? paths.database() : request.database();
        this.database = databaseFile == null ? null : new CompileCommands(databaseFile, workspace.host());
        boolean onlyTypes = request.isEmpty() && !request.selection().globs().isEmpty();
        for (Input input : onlyTypes
                ? List.<Input>of(STANDARD_TYPES)
                : request.inputs().stream().distinct().toList()) {
            switch (input) {
                case Input.Text text -> named.add(Unit.of(text.name(), text.text(), flags.otherFlags(), workspace));
                case Input.AtPath at
                when paths.sources().contains(at.path()) ->
                    named.add(Unit.of(at.path(), flags.otherFlags(), workspace));
                case Input.AtPath _ -> {}
            }
        }
        this.readsWholeDatabase =
                named.isEmpty() && paths.folders().isEmpty() && paths.binaries().isEmpty();
        if (named.isEmpty() && allFound().isEmpty() && !withExcluded().isEmpty()) {
            throw new InputException("--exclude leaves no source file to read");
        }
        if (readsWholeDatabase && allFound().isEmpty()) {
            throw new InputException(
                    database == null
                            ? "name a source file, or - for standard input"
                            : databaseFile + ": lists no C, C++ or Objective-C file");
        }
        List<Path> folders = readsWholeDatabase && database != null ? database.projectFolders() : paths.folders();
        this.selection = request.selection()
                .withProject(new ProjectFiles(
                        folders.stream().map(SourceSet::absolute).toList(), excluded));
        TextScan scan = allFound().isEmpty() ? null : new TextScan(withExcluded());
        this.outline = scan == null ? ProjectOutline.NONE : scan.outline();
        this.project = scan == null || readsWholeDatabase
                ? null
                : new Project(
                        new HeaderSearch(paths.everyFile(), scan, includeFolders(request.flags()), workspace),
                        new PrefixHeaders(
                                paths.folders(),
                                database == null && !request.flags().contains("-include")
                                        ? paths.everyFile()
                                        : List.of()));
    }

    public List<String> namedFiles() {
        return named.stream().map(Unit::name).toList();
    }

    public List<Source> named(Target target) {
        return named.stream()
                .flatMap(unit -> sources(unit, Source.Origin.NAMED, target).stream())
                .toList();
    }

    /** The source files in folders, or in a database that is read whole. */
    public List<Path> found(Target target) {
        return (readsWholeDatabase && database != null ? database.files(target) : paths.found())
                .stream().filter(wanted).toList();
    }

    /** The ways in which one of those is compiled. */
    public List<Source> found(Path file, Target target) {
        return sources(
                Unit.of(file, flags.otherFlags(), workspace),
                database == null ? Source.Origin.FOLDER : Source.Origin.DATABASE,
                target);
    }

    public List<Path> binaries() {
        return paths.binaries();
    }

    /** The request's, in which the project's own headers count as named. */
    public Selection selection() {
        return selection;
    }

    public ProjectOutline outline() {
        return outline;
    }

    public List<Target> databaseTargets() {
        if (database == null) {
            return List.of();
        }
        database.requireKnownTarget();
        return database.targets();
    }

    /** What was not read, and what the user should know of how the rest was. */
    public Declarations remarks(Target target) {
        Declarations remarks = database == null
                ? new Declarations(List.of(), List.of(), List.of())
                : database.remarks(target, readsWholeDatabase);
        boolean lacksGcc = request.compiler() == Compiler.Family.GCC && !target.hasGcc();
        int excluded = withExcluded().size() - allFound().size();
        return remarks.plus(
                        List.of(),
                        request.excluded().isEmpty()
                                ? List.of()
                                : List.of("--exclude left out " + Words.count(excluded, "source file") + "."))
                .plus(
                        List.of(),
                        lacksGcc
                                ? List.of("GCC does not build for " + target + ", so there the rules are clang's.")
                                : List.of())
                .plus(
                        paths.unread(),
                        project == null
                                ? List.of()
                                : Stream.concat(project.headers().notes().stream(), project.prefixes().notes().stream())
                                        .toList());
    }

    public boolean holdsApplesObjC() {
        return named.stream().anyMatch(unit -> unit.language().isObjC() && !usesGnuRuntime(unit.file()))
                || allFound().stream()
                        .anyMatch(
                                file -> Language.of(file.toString(), List.of()).isObjC() && !usesGnuRuntime(file));
    }

    private boolean usesGnuRuntime(Path file) {
        return request.flags().contains(Compilation.GNU_RUNTIME)
                || (database != null
                        && database.commandsFor(file, Targets.ARM64_MACOS)
                                .getFirst()
                                .flags()
                                .contains(Compilation.GNU_RUNTIME));
    }

    public List<Path> allFound() {
        return withExcluded().stream().filter(wanted).toList();
    }

    private List<Path> withExcluded() {
        return readsWholeDatabase && database != null ? database.files() : paths.found();
    }

    private List<Source> sources(Unit plain, Source.Origin origin, Target target) {
        Unit unit = plain;
        Map<Path, String> doubtful = Map.of();
        if (project != null && origin != Source.Origin.NAMED) {
            Optional<Path> prefix =
                    unit.language().isObjC() ? project.prefixes().of(unit.file()) : Optional.empty();
            unit = unit.withFlags(
                    prefix.map(path -> List.of("-include", path.toString())).orElse(List.of()),
                    project.headers().flagsFor(unit.file()));
            doubtful = database == null ? project.headers().doubtfulFor(unit.file()) : doubtful;
        }
        if (database == null) {
            return List.of(new Source(
                    unit,
                    origin,
                    compilerFor(target, Compiler.Family.CLANG),
                    flags.folder(),
                    doubtful,
                    List.of(),
                    request.drafts()));
        }
        List<Source> sources = new ArrayList<>();
        for (CompileCommand command : database.commandsFor(unit.file(), target)) {
            Path sysroot = command.isFor(target) ? command.sysroot() : null;
            sources.add(new Source(
                    unit.underCommand(Stream.concat(
                                    command.flags().stream(),
                                    command.isFor(target) ? command.machineFlags().stream() : Stream.empty())
                            .toList()),
                    origin,
                    compilerFor(target, command.compiler()),
                    sysroot != null && Files.isDirectory(sysroot) && flags.folder() == null ? sysroot : flags.folder(),
                    doubtful,
                    command.unfollowed().stream()
                            .map(flag -> "it is compiled with " + flag + ", which truesize does not follow")
                            .toList(),
                    request.drafts()));
        }
        return sources.stream().distinct().toList();
    }

    private Compiler.Family compilerFor(Target target, Compiler.Family ofBuild) {
        return target.hasGcc() ? Objects.requireNonNullElse(request.compiler(), ofBuild) : Compiler.Family.CLANG;
    }

    private static String absolute(Path path) {
        return path.toAbsolutePath().normalize().toString();
    }

    private static List<Path> includeFolders(List<String> flags) {
        List<Path> folders = new ArrayList<>();
        for (int i = 0; i < flags.size(); i++) {
            if (flags.get(i).startsWith("-I")) {
                folders.add(Path.of(
                        flags.get(i).equals("-I") && i + 1 < flags.size()
                                ? flags.get(i + 1)
                                : flags.get(i).substring(2)));
            }
        }
        return folders;
    }
}
