package dev.truesize.read.project;

import dev.truesize.input.Input;
import dev.truesize.input.ProjectOutline;
import dev.truesize.input.ReadRequest;
import dev.truesize.input.Source;
import dev.truesize.model.InputException;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.ProjectFiles;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.Unread;
import dev.truesize.read.project.database.Build;
import dev.truesize.read.project.database.CompileCommands;
import dev.truesize.report.Words;
import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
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
    private final Toolchain toolchain;
    private final SysrootFlag flags;
    private final Predicate<Path> wanted;
    private final SortedPaths paths;
    private final @Nullable CompileCommands database;
    private final boolean readsWholeDatabase;
    private final List<Unit> named = new ArrayList<>();
    private final List<Path> moduleHeaders;
    private final List<Path> allFound;
    private final Selection selection;
    private final ProjectOutline outline;
    private final @Nullable Project project;
    private @Nullable Surroundings surroundings;

    private record Project(HeaderSearch headers, PrefixHeaders prefixes) {}

    public SourceSet(ReadRequest request, Toolchain toolchain) {
        this.request = request;
        this.toolchain = toolchain;
        this.flags = SysrootFlag.in(request.flags());
        Exclusions exclusions = new Exclusions(request.excluded());
        this.wanted = exclusions::leaves;
        this.paths = new SortedPaths(
                request.inputs().stream()
                        .flatMap(input -> input instanceof Input.AtPath at ? Stream.of(at.path()) : Stream.empty())
                        .toList(),
                wanted);
        Path databaseFile = paths.database() != null ? paths.database() : request.database();
        this.database =
                databaseFile == null ? null : new CompileCommands(databaseFile, flags.folder() != null, toolchain);
        boolean onlyTypes = request.isEmpty() && !request.selection().globs().isEmpty();
        for (Input input : onlyTypes
                ? List.<Input>of(STANDARD_TYPES)
                : request.inputs().stream().distinct().toList()) {
            switch (input) {
                case Input.Text text -> named.add(Unit.of(text.name(), text.text(), flags.otherFlags(), toolchain));
                case Input.AtPath at
                when paths.sources().contains(at.path()) ->
                    named.add(Unit.of(at.path(), flags.otherFlags(), toolchain));
                case Input.AtPath _ -> {}
            }
        }
        this.readsWholeDatabase =
                named.isEmpty() && paths.folders().isEmpty() && paths.binaries().isEmpty();
        this.moduleHeaders = (database == null ? List.<Path>of() : database.moduleFolders())
                .stream()
                        .flatMap(folder -> new FolderWalk(folder).files().stream())
                        .filter(Language::isHeader)
                        .distinct()
                        .toList();
        this.allFound = withExcluded().stream().filter(wanted).toList();
        if (named.isEmpty() && allFound.isEmpty() && !withExcluded().isEmpty()) {
            throw new InputException("--exclude leaves no source file to read");
        }
        if (readsWholeDatabase && allFound.isEmpty()) {
            throw new InputException(
                    database == null
                            ? "name a source file, or - for standard input"
                            : databaseFile + ": lists no C, C++ or Objective-C file");
        }
        this.selection = request.selection().withProject(projectFiles(exclusions));
        TextScan scan = allFound.isEmpty() ? null : new TextScan(withExcluded(), toolchain.lexer());
        this.outline = scan == null ? ProjectOutline.NONE : scan.outline();
        this.project = scan == null || readsWholeDatabase ? null : projectOf(scan);
    }

    private ProjectFiles projectFiles(Exclusions exclusions) {
        List<Path> folders = Stream.concat(
                        (readsWholeDatabase && database != null ? database.projectFolders() : paths.folders()).stream(),
                        request.selection().project().folders().stream().map(Path::of))
                .toList();
        Spellings spellings = new Spellings(Stream.of(
                        folders,
                        paths.links(),
                        paths.sources().stream()
                                .map(file -> file.resolveSibling(""))
                                .toList(),
                        ReadRequest.includeFolders(request.flags()),
                        database == null ? List.<Path>of() : database.projectFolders(),
                        database == null ? List.<Path>of() : database.searchPaths())
                .flatMap(List::stream)
                .toList());
        return new ProjectFiles(spellings.of(folders), spellings.of(exclusions.paths()));
    }

    private Project projectOf(TextScan scan) {
        boolean hasOwnPrefix = database != null || request.flags().contains("-include");
        return new Project(
                new HeaderSearch(
                        paths.everyFile(), scan, ReadRequest.includeFolders(request.flags()), toolchain.workspace()),
                new PrefixHeaders(paths.folders(), hasOwnPrefix ? List.of() : paths.everyFile()));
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
        return readsWholeDatabase && database != null
                ? Stream.concat(database.files(target).stream(), moduleHeaders.stream())
                        .distinct()
                        .filter(wanted)
                        .toList()
                : allFound;
    }

    /** The ways in which a file of {@link #found(Target)} is compiled. */
    public List<Source> found(Path file, Target target) {
        return sources(
                Unit.of(file, flags.otherFlags(), toolchain),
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

    /** The project around the files that are read. The first call lists every folder again. */
    public synchronized Surroundings surroundings() {
        if (surroundings == null) {
            surroundings = new Surroundings(
                    readsWholeDatabase && database != null
                            ? Surroundings.rootsOf(database.projectFolders(), database.folder())
                            : paths.folders(),
                    paths.sources(),
                    database != null,
                    request.flags(),
                    toolchain.lexer());
        }
        return surroundings;
    }

    public ProjectOutline outline() {
        return outline;
    }

    public List<Target> databaseTargets() {
        return database == null ? List.of() : database.targets();
    }

    /** The targets of the Xcode project that a folder holds. A database knows better. */
    public List<Target> xcodeTargets() {
        return xcodeSdks().targets();
    }

    private XcodeSettings.Sdks xcodeSdks() {
        return XcodeSettings.sdks(
                database == null ? paths.folders() : List.of(), paths.everyFile(), wanted, this::holdsApplesObjC);
    }

    /** What was not read, and what the user should know of how the rest was. */
    public Declarations remarks(Target target) {
        List<Unread> unread = new ArrayList<>(paths.unread());
        unread.addAll(xcodeSdks().unread(target));
        if (database != null) {
            unread.addAll(database.unread(
                    target,
                    Stream.concat(named.stream().map(Unit::file), found(target).stream())
                            .toList()));
            unread.addAll(readsWholeDatabase ? database.unreadFiles(target, wanted) : List.of());
        }
        List<String> notes = new ArrayList<>();
        if (!request.excluded().isEmpty()) {
            notes.add(
                    "--exclude left out " + Words.count(withExcluded().size() - allFound.size(), "source file") + ".");
        }
        if (request.compiler() == Compiler.Family.GCC && !target.hasGcc()) {
            notes.add("GCC does not build for " + target + ", so there the rules are clang's.");
        }
        paths.everyFile().stream()
                .filter(file -> database == null && file.endsWith("compile_commands.json"))
                .limit(1)
                .forEach(file -> notes.add(file + " was not used. Name it to read each file with its own flags."));
        if (project != null) {
            notes.addAll(project.headers().notes());
            notes.addAll(project.prefixes().notes());
        }
        return new Declarations(List.of(), List.of(), List.of())
                .plus(unread.stream().distinct().toList(), notes);
    }

    public boolean holdsApplesObjC() {
        return named.stream().anyMatch(unit -> isApplesObjC(unit.file(), unit.language()))
                || allFound.stream().anyMatch(file -> isApplesObjC(file, Language.of(file.toString(), List.of())));
    }

    private boolean isApplesObjC(Path file, Language language) {
        return language.isObjC()
                && !request.flags().contains(Compilation.GNU_RUNTIME)
                && !builds(file, language, Targets.ARM64_MACOS)
                        .getFirst()
                        .flags()
                        .contains(Compilation.GNU_RUNTIME);
    }

    public List<Path> allFound() {
        return allFound;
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
        List<Source> sources = new ArrayList<>();
        for (Build build : builds(unit.file(), unit.language(), target)) {
            sources.add(new Source(
                    build.flags().isEmpty() ? unit : unit.underCommand(build.flags(), toolchain.lexer()),
                    origin,
                    compilerFor(target, build.compiler()),
                    target.hasGcc() && request.compiler() == null && database == null,
                    flags.folder() != null ? flags.folder() : build.sysroot(),
                    doubtful,
                    build.guesses(),
                    request.drafts()));
        }
        return sources.stream().distinct().toList();
    }

    private List<Build> builds(Path file, Language language, Target target) {
        return database == null ? List.of(Build.PLAIN) : database.builds(file, language, target);
    }

    private Compiler.Family compilerFor(Target target, Compiler.Family ofBuild) {
        return target.hasGcc() ? Objects.requireNonNullElse(request.compiler(), ofBuild) : Compiler.Family.CLANG;
    }
}
