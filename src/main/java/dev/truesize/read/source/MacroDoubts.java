package dev.truesize.read.source;

import dev.truesize.toolchain.StandIn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Tells which conditions and macros could come out otherwise with the headers that are missing. */
final class MacroDoubts {
    private static final Pattern HAS_INCLUDE =
            Pattern.compile("__has_include(?:_next)?\\s*\\(\\s*[<\"]([^>\"]*)[>\"]\\s*\\)");
    private static final Pattern IS_DEFINED = Pattern.compile("\\bdefined\\b[\\s(]*(\\w+)");
    private static final Pattern ASKS_COMPILER = Pattern.compile("__(?:has|is)_\\w+\\s*\\([^)]*\\)");

    /** The compiler alone defines these, so one that is not defined here is not defined with any SDK. */
    private static final Pattern COMPILERS_OWN = Pattern.compile(
            "true|false|__\\w+__|__cplusplus|__has_\\w+|__(?:ARM|arm|aarch64|x86|i386|linux|unix|STDC)\\w*|_WIN(?:32|64)|_MSC_VER|_M_\\w+");

    /** Current SDKs differ on whether they are as new as this. */
    private static final Pattern RECENT_SDK = Pattern.compile(
            "__(?:IPHONE|TVOS)_(?:1[7-9]|[2-9]\\d)_\\d|__MAC_(?:1[4-9]|[2-9]\\d)_\\d|__WATCHOS_\\d\\d_\\d"
                    + "|(?:IPHONE|TV)_OS_VERSION_MAX_ALLOWED\\s*[<>=]+\\s*(?:1[7-9]|[2-9]\\d)\\d{4}|MAC_OS_X_VERSION_MAX_ALLOWED\\s*[<>=]+\\s*(?:1[4-9]|[2-9]\\d)\\d{4}");

    private final Map<String, List<Defined>> definitions = new HashMap<>();
    private final Map<String, Optional<String>> ofExistence = new HashMap<>();
    private final Map<String, Optional<String>> ofValues = new HashMap<>();
    private final Map<String, Optional<String>> ofDeclarations = new HashMap<>();
    private final List<String> included;
    private final DefinedMacros defined;
    private final Inventions inventions;
    private final boolean usesStandIn;

    private record Defined(Directives file, Directives.Definition definition) {}

    /** {@code files} are the user's own, and {@code included} the paths of all. */
    MacroDoubts(List<Directives> files, List<String> included, Parser parser, Inventions inventions) {
        files.forEach(file -> file.definitions()
                .forEach(one -> definitions
                        .computeIfAbsent(one.name(), _ -> new ArrayList<>())
                        .add(new Defined(file, one))));
        this.included = included;
        this.defined = new DefinedMacros(parser);
        this.inventions = inventions;
        this.usesStandIn = parser.compilation().usesStandIn();
    }

    /** The unknown thing that a condition depends on. */
    Optional<String> unknownIn(String condition) {
        if (!usesStandIn && inventions.missingHeaders().isEmpty()) {
            return Optional.empty();
        }
        if (usesStandIn && RECENT_SDK.matcher(condition).find()) {
            return Optional.of("the version of the SDK");
        }
        return HAS_INCLUDE
                .matcher(condition)
                .results()
                .map(found -> found.group(1))
                .filter(this::mayBeInSdk)
                .findFirst()
                .or(() -> first(
                        IS_DEFINED
                                .matcher(condition)
                                .results()
                                .map(found -> found.group(1))
                                .toList(),
                        ofExistence,
                        this::inExistence))
                .or(() -> first(
                        CText.names(IS_DEFINED
                                .matcher(ASKS_COMPILER.matcher(condition).replaceAll("0"))
                                .replaceAll("0")),
                        ofValues,
                        this::inValue));
    }

    /** The unknown thing that a declaration depends on through the names in it. */
    Optional<String> unknownBehind(List<String> names) {
        return first(names, ofDeclarations, this::inDeclaration);
    }

    private boolean mayBeInSdk(String header) {
        return inventions.missingHeaders().contains(header)
                || (usesStandIn
                        && !StandIn.settles(header)
                        && included.stream().noneMatch(path -> path.endsWith("/" + header)));
    }

    private Optional<String> inValue(String name) {
        return first(List.of(name), ofExistence, this::inExistence)
                .or(() -> definitions.getOrDefault(name, List.of()).stream()
                        .flatMap(one -> unknownIn(one.definition().body()).stream())
                        .findFirst());
    }

    private Optional<String> inExistence(String name) {
        List<Defined> own = definitions.getOrDefault(name, List.of());
        if (own.isEmpty()) {
            boolean known = COMPILERS_OWN.matcher(name).matches()
                    || StandIn.knowsMacro(name)
                    || (inventions.kindOf(name) == null && defined.contains(name));
            return known ? Optional.empty() : Optional.of(name);
        }
        return own.stream().flatMap(one -> unknownAround(one).stream()).findFirst();
    }

    /** A macro with one definition has that one, or else the declaration would not have compiled. */
    private Optional<String> inDeclaration(String name) {
        Inventions.Kind invented = inventions.kindOf(name);
        if (invented != null && (invented.isMacro() || invented == Inventions.Kind.CONSTANT)) {
            return Optional.of(name);
        }
        List<Defined> own = definitions.getOrDefault(name, List.of());
        return own.stream()
                .flatMap(one -> (own.size() > 1 ? unknownAround(one) : Optional.<String>empty())
                        .or(() -> unknownBehind(CText.names(one.definition().body()))).stream())
                .findFirst();
    }

    private Optional<String> unknownAround(Defined macro) {
        return macro.file().conditionals().stream()
                .filter(conditional -> conditional.holds(macro.definition().line()))
                .flatMap(conditional -> unknownIn(conditional.conditions()).stream())
                .findFirst();
    }

    /** A macro that leads back to itself, as an include guard does, adds no doubt of its own. */
    private static Optional<String> first(
            List<String> names, Map<String, Optional<String>> answers, Function<String, Optional<String>> ask) {
        for (String name : names) {
            if (answers.putIfAbsent(name, Optional.empty()) == null) {
                answers.put(name, ask.apply(name));
            }
            Optional<String> answer = answers.getOrDefault(name, Optional.empty());
            if (answer.isPresent()) {
                return answer;
            }
        }
        return Optional.empty();
    }
}
