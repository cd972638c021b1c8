package dev.truesize.read.project;

import dev.truesize.model.Location;
import dev.truesize.model.use.FileFact;
import dev.truesize.toolchain.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a project's recipes, scripts and settings may hand to the compiler, and what they install. None of them is run. */
final class BuildFiles {
    private static final Pattern RECIPE =
            Pattern.compile("(?i)(gnu)?makefile.*|cmakelists\\.txt|meson\\.build|.*\\.(cmake|mk|modulemap)");
    private static final Pattern SETTINGS = Pattern.compile(
            "(?i).*\\.(xcconfig|pbxproj|vcxproj|podspec|bazel|bzl|gn|gypi?|pro|toml|ini)|build|compile_flags\\.txt");
    private static final Pattern FORCED_HEADER =
            Pattern.compile("(?:-include|-imacros|/FI)[\\s,;\"']*(?:\\S*[/)}])?([\\w.+-]+)");
    private static final String DEFINITION = "(\\w++)(?:\\([\\w,. ]*\\))?=";
    private static final Pattern DEFINED_BY_FLAG = Pattern.compile("[-/]D ?['\"]?" + DEFINITION);

    private static final Pattern MACRO_FLAG = Pattern.compile("(?<![\\w-])-D\\w++");
    private static final Pattern RENAMING = Pattern.compile("[-/]D ?(\\w++)=([A-Za-z_]\\w*+)");

    private static final Pattern STRING_CLASS = Pattern.compile("-fconstant-string-class=(\\w+)");

    /** Build systems have lists of definitions, which get their {@code -D} later. */
    private static final Pattern DEFINED_IN_LIST = Pattern.compile("\\b" + DEFINITION + "[\\w(*]");

    private static final Pattern DEFINED_HEADER = Pattern.compile("\\w=[\\\\\"'<]++(?:\\S*/)?([\\w+-]++\\.\\w++)");

    private static final Pattern MAKES_SOURCE = Pattern.compile("\\s-x ?c|\\b(cp|ln|mv|cat|sed|configure_file)\\b");

    private static final Pattern SOURCE_OR_TEMPLATE = Pattern.compile(".+\\.(h|hh|hpp|c|cc|cpp)([._-]\\w+)?");
    /** make puts these flags together from a list of words. */
    private static final Pattern ASSEMBLED_FLAG = Pattern.compile("(addprefix\\s+|%=)-(?:D|include)");
    /** The image of a whole program is made in the same way, but from no object file. */
    private static final Pattern DUMPS_OBJECT =
            Pattern.compile("(?is)(?=.*objcopy)(?=.*(-O ?binary|--dump-section)).*\\.o\\b");

    private static final Pattern LAYOUT_FLAG = Pattern.compile(
            "-(fpack-struct|fshort-enums|fshort-wchar|mms-bitfields|malign-double|fms-extensions|fplan9-extensions)\\b");

    private static final String AS_CPP = "-xc++";
    private static final Pattern C_AS_CPP = Pattern.compile(
            "\\bCC\\s*[:?]?=\\s*(\\S*\\+\\+|\\$[({]CXX)|-x ?c\\+\\+\\s|\\sLANGUAGE\\s+CXX|((g|c)\\+\\+|\\bCXX[)}])\\s.*\\.c(?![\\w+.])");
    private static final Pattern TEXT_TOOL = Pattern.compile(
            "(?i)\\b(sed|patch|[gm]?awk|e?grep|perl|python3?|ruby|m4|open|read_text|file ?\\((?:read|strings))\\b");

    /** A line with those that continue it, and a rule of make's with its commands. */
    private static final Pattern COMMAND = Pattern.compile("(?:[^\\n]++|(?<=\\\\|\\\\\\r)\\n|\\n\\t)++");

    private final Map<String, Location> scrapedNames = new HashMap<>();
    private final Set<String> forcedHeaders = new HashSet<>();
    private final Set<String> replacedNames = new HashSet<>();
    private final Set<String> headersInFlags = new HashSet<>();
    private final Set<String> compiledNames = new HashSet<>();
    private final InstalledHeaders installed = new InstalledHeaders();
    private final List<FileFact> facts = new ArrayList<>();
    private final List<Flag> layoutFlags = new ArrayList<>();

    private final List<Location> assembledFlags = new ArrayList<>();
    private final Map<String, Location> macroFlags = new LinkedHashMap<>();

    private record Flag(String name, Location location) {}

    /** A file of any kind may spell out a flag. */
    BuildFiles(List<Path> files) {
        for (Path file : files) {
            String text = Surroundings.textOf(file);
            forcedHeaders.addAll(namesIn(text, FORCED_HEADER));
            replacedNames.addAll(namesIn(text, DEFINED_BY_FLAG));
            firstOfEach(RENAMING, text)
                    .forEach(flag -> facts.add(new FileFact.Quoted(
                            "", locationOf(flag, text, file), List.of(flag.group(1), flag.group(2)))));
            firstOfEach(STRING_CLASS, text)
                    .forEach(flag -> facts.add(new FileFact.Unparsed(
                            "",
                            file.toString(),
                            Map.of(flag.group(1), locationOf(flag, text, file).line()))));
            headersInFlags.addAll(namesIn(text, DEFINED_HEADER));
            if (isRecipe(file) || isSettings(file)) {
                installed.read(file, text);
                replacedNames.addAll(namesIn(text, DEFINED_IN_LIST));
                C_AS_CPP.matcher(text)
                        .results()
                        .limit(1)
                        .forEach(command -> layoutFlags.add(new Flag(AS_CPP, locationOf(command, text, file))));
                firstOfEach(ASSEMBLED_FLAG, text).forEach(flag -> assembledFlags.add(locationOf(flag, text, file)));
                firstOfEach(MACRO_FLAG, text)
                        .forEach(flag -> macroFlags.putIfAbsent(flag.group(), locationOf(flag, text, file)));
                firstOfEach(LAYOUT_FLAG, text)
                        .forEach(flag -> layoutFlags.add(new Flag(flag.group(), locationOf(flag, text, file))));
            }
            COMMAND.matcher(text).results().forEach(command -> noteCommand(command, text, file));
        }
    }

    private void noteCommand(MatchResult command, String text, Path file) {
        if (TEXT_TOOL.matcher(command.group()).find()) {
            wordsOf(command.group())
                    .filter(word -> Language.isSource(Path.of(word)))
                    .forEach(name -> scrapedNames.computeIfAbsent(name, _ -> locationOf(command, text, file)));
        }
        if (MAKES_SOURCE.matcher(command.group()).find()) {
            wordsOf(command.group()).forEach(compiledNames::add);
            // Such a command may put one header in the place of another.
            wordsOf(command.group())
                    .filter(SOURCE_OR_TEMPLATE.asMatchPredicate())
                    .forEach(forcedHeaders::add);
        }
        if (DUMPS_OBJECT.matcher(command.group()).lookingAt()) {
            facts.add(new FileFact.UnknownBuild(
                    "may have its bytes copied out of an object file", locationOf(command, text, file)));
        }
    }

    /** Whether a command may compile a file of this name, whatever its extension. */
    boolean mayCompile(String name) {
        return compiledNames.contains(name);
    }

    /** The ways in which the build reaches an object without its type. */
    List<FileFact> facts() {
        return facts;
    }

    /** Where a command that works on text is given a source file of this name. */
    Optional<Location> scraperOf(String name) {
        return Optional.ofNullable(scrapedNames.get(name));
    }

    static boolean isRecipe(Path file) {
        return RECIPE.matcher(Surroundings.nameOf(file)).matches();
    }

    static boolean isSettings(Path file) {
        return SETTINGS.matcher(Surroundings.nameOf(file)).matches();
    }

    Set<String> forcedHeaders() {
        return forcedHeaders;
    }

    Set<String> replacedNames() {
        return replacedNames;
    }

    Set<String> headersInFlags() {
        return headersInFlags;
    }

    boolean installs(Path header) {
        return installed.include(header);
    }

    /** With such a flag, the sizes that were worked out, or the rules of the language, are not those of the build. */
    Stream<FileFact> layoutFlagsMissingFrom(List<String> given, boolean hasCFiles) {
        List<String> arguments =
                List.of(String.join(" ", given).replace("-x ", "-x").split(" "));
        Stream<FileFact> missing = layoutFlags.stream()
                .filter(flag -> arguments.stream().noneMatch(argument -> argument.startsWith(flag.name())))
                .filter(flag -> hasCFiles || !flag.name().equals(AS_CPP))
                .map(flag -> new FileFact.UnknownBuild(
                        "may be built with " + flag.name() + ", which was not given", flag.location()));
        return Stream.concat(
                missing,
                assembledFlags.stream()
                        .map(recipe -> new FileFact.UnknownBuild(
                                "may be built with flags that a recipe puts together. Name the build's compile_commands.json",
                                recipe)));
    }

    /** Such a flag may add a member, or change the type of one. */
    Stream<FileFact> macroFlagsMissingFrom(List<String> given, Predicate<String> isTested) {
        Set<String> defined =
                wordsOf(String.join(" ", given).replace("-D ", "-D")).collect(Collectors.toSet());
        return macroFlags.entrySet().stream()
                .filter(flag -> !defined.contains(flag.getKey())
                        && isTested.test(flag.getKey().substring(2)))
                .map(flag -> new FileFact.MissingFlag(flag.getKey(), flag.getValue()));
    }

    /** A generated recipe repeats its flags for every file. */
    private static Stream<MatchResult> firstOfEach(Pattern flag, String text) {
        Set<String> seen = new HashSet<>();
        return flag.matcher(text).results().filter(match -> seen.add(match.group()));
    }

    private static Location locationOf(MatchResult match, String text, Path file) {
        return new Location(file.toString(), (int)
                text.substring(0, match.start() + 1).lines().count());
    }

    static Stream<String> wordsOf(String command) {
        return Stream.of(command.split("[^\\w.+-]+"));
    }

    private static List<String> namesIn(String text, Pattern flag) {
        return flag.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
