package dev.truesize.read.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truesize.input.OtherBuilds;
import dev.truesize.model.Location;
import dev.truesize.model.use.Fact;
import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.Reflection;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.Lexer;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** What a project's other files say about its types: which headers it offers to others, and what the unread files name. */
public final class Surroundings {
    /** Files with these extensions cannot depend on a layout. */
    private static final Set<String> NO_CODE =
            Set.of(("md markdown rst txt adoc html htm css tex dox texi man 1 3 5 7 8 log patch diff"
                            + " json toml ini cfg conf xml plist csv tsv svg po pot lock map d dep out expected supp"
                            + " pc podspec modulemap pbxproj xcconfig xcscheme storyboard xib strings sln vcxproj filters")
                    .split(" "));

    /** Files with these extensions, or with none, count only if they compile or link code of their own, or write code that includes a file of the project. */
    private static final Set<String> SCRIPTS =
            Set.of("sh bash bat ps1 tcl cmake make mk am ac m4 ninja build bazel bzl gn yml yaml".split(" "));

    private static final Pattern PROSE = Pattern.compile("(?i)readme|news|changes|changelog|install|todo|hacking");
    private static final Pattern INCLUDE = Pattern.compile("#\\s*include\\W+(?:[\\w.+-]+/)*([\\w.+-]+)");

    private static final Pattern DEFINED_HEADER =
            Pattern.compile("#\\s*define\\s.*?(?<![\\w.+-])([\\w+-]++\\.[\\w.]++)");
    private static final Pattern CONDITION = Pattern.compile("#\\s*(el)?if.*");
    private static final Set<String> PARTS = Set.of("inc", "inl", "def", "ipp", "tcc", "tpp");
    private static final Pattern HOLDS_CODE = Pattern.compile("\\s-x ?c(\\+\\+)?\\s|--defsym");
    private static final Set<String> PUBLIC_FOLDERS = Set.of("include", "includes", "public", "api", "headers");
    private static final Pattern SIDE_PROGRAM = Pattern.compile("(?i)test|example|bench|fuzz|demo|sample");
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\w]*");
    private static final long MAX_TEXT_BYTES = 32 << 20;

    private final List<Path> named;
    private final boolean hasDatabase;
    private final List<String> flags;
    private final Lexer lexer;
    private final BuildFiles build;
    private final OtherBuilds otherBuilds;

    /** Each file of the project, and its path from the project's top folder. */
    private final Map<Path, Path> files = new LinkedHashMap<>();

    Surroundings(List<Path> roots, List<Path> named, boolean hasDatabase, List<String> flags, Lexer lexer) {
        this.flags = flags;
        this.hasDatabase = hasDatabase;
        this.named = named;
        this.lexer = lexer;
        for (Path root : roots) {
            for (Path file : new FolderWalk(root, "\\.(git|hg|svn)|.*\\.dSYM").files()) {
                Path relative = Unit.absolute(root).relativize(Unit.absolute(file));
                // A hidden folder is not read, but the build may still compile the sources in it.
                if (Language.isSource(file) || !("/" + relative).contains("/.")) {
                    files.putIfAbsent(file, relative);
                }
            }
        }
        this.build = new BuildFiles(files.keySet().stream()
                .filter(file -> BuildFiles.isRecipe(file)
                        || BuildFiles.isSettings(file)
                        || (!Language.isSource(file) && !NO_CODE.contains(extensionOf(file))))
                .toList());
        this.otherBuilds = findOtherBuilds();
    }

    static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }

    private static String extensionOf(Path file) {
        String name = nameOf(file).toLowerCase(Locale.ROOT);
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** The top folders of the projects that a database builds. A folder whose top cannot be told stands for itself. */
    static List<Path> rootsOf(List<Path> folders, Path databaseFolder) {
        List<Path> tops = folders.stream()
                .filter(Files::isDirectory)
                .map(folder -> Stream.iterate(folder, Objects::nonNull, Path::getParent)
                        .filter(above -> isTop(above, databaseFolder))
                        .findFirst()
                        .orElse(folder))
                .distinct()
                .toList();
        return tops.stream()
                .filter(top -> tops.stream().noneMatch(other -> !other.equals(top) && top.startsWith(other)))
                .toList();
    }

    private static boolean isTop(Path folder, Path databaseFolder) {
        return Files.exists(folder.resolve(".git"))
                || folder.equals(databaseFolder)
                || (folder.equals(databaseFolder.getParent())
                        && Stream.of("CMakeLists.txt", "meson.build", "Makefile", "configure", "build.sh", "README.md")
                                .anyMatch(name -> Files.exists(folder.resolve(name))));
    }

    public OtherBuilds otherBuilds() {
        return otherBuilds;
    }

    private OtherBuilds findOtherBuilds() {
        return new OtherBuilds(
                files.keySet().stream()
                        .collect(Collectors.groupingBy(
                                Surroundings::nameOf, Collectors.mapping(UserFiles::realPath, Collectors.toList()))),
                !hasDatabase,
                build.forcedHeaders(),
                build.replacedNames(),
                headersOfMacros());
    }

    /** The headers that a definition names, and those that no {@code #include} does. */
    private List<Path> headersOfMacros() {
        Set<String> included = new HashSet<>();
        Set<String> defined = new HashSet<>(build.headersInFlags());
        for (Path file : files.keySet()) {
            String text = Language.isSource(file) ? textOf(file) : "";
            INCLUDE.matcher(text).results().forEach(include -> included.add(include.group(1)));
            DEFINED_HEADER.matcher(text).results().forEach(define -> defined.add(define.group(1)));
        }
        return files.keySet().stream()
                .filter(file -> Language.isHeader(file) || PARTS.contains(extensionOf(file)))
                .filter(file -> defined.contains(nameOf(file)) || !included.contains(nameOf(file)))
                .map(UserFiles::realPath)
                .toList();
    }

    private Set<String> testedMacros() {
        return files.keySet().stream()
                .filter(Language::isSource)
                .flatMap(file -> CONDITION.matcher(textOf(file)).results())
                .flatMap(line -> WORD.matcher(line.group()).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    /** {@code read} are the real paths of the sources that compiled cleanly, and of the headers that they include. */
    public List<Fact> facts(Set<String> read) {
        List<Fact> facts = new ArrayList<>(build.facts());
        named.forEach(file -> facts.add(new FileFact.Standing(realPath(file), FileFact.Standing.Kind.NAMED)));
        files.keySet().stream()
                .filter(file -> !hasDatabase && file.endsWith("compile_commands.json"))
                .forEach(file -> facts.add(new FileFact.UnknownBuild(
                        "was not read with the flags of its build. Name the database",
                        new Location(file.toString(), 0))));
        Stream.concat(named.stream(), files.keySet().stream())
                .filter(file -> String.join(" ", flags).contains("--defsym")
                        || (file.endsWith("compile_commands.json")
                                && textOf(file).contains("--defsym")))
                .limit(1)
                .forEach(file -> facts.add(new FileFact.UnknownBuild(
                        "may be reached under a name that the linker is given with --defsym",
                        new Location(file.toString(), 0))));
        if (!hasDatabase) {
            build.layoutFlagsMissingFrom(
                            flags,
                            files.keySet().stream()
                                    .anyMatch(file -> nameOf(file).endsWith(".c")))
                    .forEach(facts::add);
            build.macroFlagsMissingFrom(flags, testedMacros()::contains).forEach(facts::add);
        }
        files.forEach((file, relative) -> {
            build.scraperOf(nameOf(file))
                    .ifPresent(command -> facts.add(new FileFact.Scraped(realPath(file), command)));
            boolean isInPublicFolder = StreamSupport.stream(relative.spliterator(), false)
                    .anyMatch(
                            folder -> PUBLIC_FOLDERS.contains(folder.toString().toLowerCase(Locale.ROOT)));
            if (Language.isHeader(file) && (isInPublicFolder || build.installs(file))) {
                facts.add(new FileFact.Standing(realPath(file), FileFact.Standing.Kind.PUBLIC_HEADER));
            } else if (Language.isSource(file)
                    && SIDE_PROGRAM.matcher(relative.toString()).find()) {
                facts.add(new FileFact.Standing(realPath(file), FileFact.Standing.Kind.TEST_OR_EXAMPLE));
            }
        });
        Set<String> fileNames =
                files.keySet().stream().map(Surroundings::nameOf).collect(Collectors.toSet());
        Stream.concat(named.stream(), files.keySet().stream().filter(file -> mayBeCode(file, fileNames)))
                .filter(file -> !read.contains(realPath(file)))
                .forEach(file -> {
                    Map<String, Integer> words = wordsOf(file);
                    facts.add(new FileFact.Unparsed(realPath(file), file.toString(), words));
                    words.forEach((word, line) -> Reflection.by(word, new Location(file.toString(), line))
                            .ifPresent(facts::add));
                });
        return facts;
    }

    private boolean mayBeCode(Path file, Set<String> fileNames) {
        String name = nameOf(file).toLowerCase(Locale.ROOT);
        String extension = extensionOf(file);
        if (!name.contains(".") || SCRIPTS.contains(extension) || BuildFiles.isRecipe(file)) {
            if (PROSE.matcher(name).matches()) {
                return false;
            }
            String text = textOf(file);
            return HOLDS_CODE.matcher(text).find() || includesAny(text, fileNames);
        }
        return !NO_CODE.contains(extension) || (build.mayCompile(nameOf(file)) && includesAny(textOf(file), fileNames));
    }

    private static boolean includesAny(String text, Set<String> fileNames) {
        return INCLUDE.matcher(text).results().anyMatch(include -> fileNames.contains(include.group(1)));
    }

    /** Only in the C family are comments told from code. */
    private Map<String, Integer> wordsOf(Path file) {
        String text = textOf(file);
        if (Language.isSource(file)) {
            return lexer.lexBytes(text).firstLinesOfWords();
        }
        Map<String, Integer> firstLines = new LinkedHashMap<>();
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            int line = i + 1;
            WORD.matcher(lines.get(i)).results().forEach(word -> {
                firstLines.putIfAbsent(word.group(), line);
                // In assembly for Apple's systems a C name starts with an underscore.
                firstLines.putIfAbsent(word.group().substring(word.group().startsWith("_") ? 1 : 0), line);
            });
        }
        return firstLines;
    }

    /** A character for each byte; empty for a file that is no text. One that cannot be read is reported with the sources. */
    static String textOf(Path file) {
        String text = Files.isReadable(file) && file.toFile().length() <= MAX_TEXT_BYTES
                ? new String(UserFiles.bytes(file), ISO_8859_1)
                : "";
        return text.indexOf(0) < 0 ? text : "";
    }

    private static String realPath(Path file) {
        return UserFiles.realPath(file).toString();
    }
}
