package dev.truesize.read.source.guess;

import dev.truesize.read.source.parser.DefinedMacros;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.token.Conditional;
import dev.truesize.token.Directive;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.StandIn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells which conditions and macros could come out otherwise with the headers that are missing, and names the unknown. */
public final class MacroDoubts {
    /** The compiler alone defines these, so one that is not defined here is not defined with any SDK. */
    private static final Pattern COMPILERS_OWN = Pattern.compile(
            "true|false|__\\w+__|__cplusplus|__has_\\w+|__(?:ARM|arm|aarch64|x86|i386|linux|unix|STDC)\\w*|_WIN(?:32|64)|_MSC_VER|_M_\\w+");

    /** Current SDKs differ on whether they are as new as these releases. */
    private static final Pattern RECENT_RELEASE = Pattern.compile(
            "__(?:IPHONE|TVOS)_(?:1[7-9]|[2-9]\\d)_\\d+|__MAC_(?:1[4-9]|[2-9]\\d)_\\d+|__WATCHOS_\\d\\d_\\d+");

    /** For the end of the name of each macro that gives the SDK's version, the number of the first recent release. */
    private static final Map<String, Integer> FIRST_RECENT_VERSION = Map.of(
            "IPHONE_OS_VERSION_MAX_ALLOWED", 170_000,
            "TV_OS_VERSION_MAX_ALLOWED", 170_000,
            "MAC_OS_X_VERSION_MAX_ALLOWED", 140_000);

    private final Map<String, List<Definition>> definitions = new HashMap<>();
    private final Map<String, Optional<String>> ofExistence = new HashMap<>();
    private final Map<String, Optional<String>> ofValues = new HashMap<>();
    private final Map<String, Optional<String>> ofDeclarations = new HashMap<>();
    private final List<String> included;
    private final DefinedMacros defined;
    private final RepairLog log;
    private final boolean usesStandIn;

    /** A {@code #define} or an {@code #undef}, in any branch. */
    private record Definition(SourceText file, Directive directive) {}

    /** {@code files} are the user's own, and {@code included} the paths of all. */
    MacroDoubts(List<SourceText> files, List<String> included, Parser parser, RepairLog log) {
        for (SourceText file : files) {
            file.directives().stream()
                    .filter(directive -> directive.is("define", "undef"))
                    .forEach(directive -> definitions
                            .computeIfAbsent(directive.operands().get(0).text(), _ -> new ArrayList<>())
                            .add(new Definition(file, directive)));
        }
        this.included = included;
        this.defined = new DefinedMacros(parser);
        this.log = log;
        this.usesStandIn = parser.compilation().usesStandIn();
    }

    /** The unknown on which the choice of a branch depends. */
    public Optional<String> unknownIn(Conditional conditional) {
        return conditional.branches().stream()
                .flatMap(branch -> (branch.name().endsWith("def")
                                ? unknownWhetherDefined(branch.operands().get(0).text())
                                : unknownInExpression(branch.operands()))
                        .stream())
                .findFirst();
    }

    /** The unknown on which a declaration depends through the names in it. */
    public Optional<String> unknownBehind(List<String> names) {
        return names.stream()
                .flatMap(name -> remembered(name, ofDeclarations, this::inDeclaration).stream())
                .findFirst();
    }

    Optional<String> unknownWhetherDefined(String name) {
        return lacksHeaders() ? remembered(name, ofExistence, this::inExistence) : Optional.empty();
    }

    private boolean lacksHeaders() {
        return usesStandIn || !log.missingHeaders().isEmpty();
    }

    private Optional<String> unknownInExpression(Tokens tokens) {
        if (usesStandIn && IntStream.range(0, tokens.size()).anyMatch(at -> asksForRecentSdk(tokens, at))) {
            return Optional.of("the version of the SDK");
        }
        Optional<String> unknown = Optional.empty();
        for (int at = 0; lacksHeaders() && unknown.isEmpty() && at < tokens.size(); at++) {
            Token token = tokens.get(at);
            if (token.is("defined")) {
                at += tokens.get(at + 1).is("(") ? 2 : 1;
                unknown = unknownWhetherDefined(tokens.get(at).text());
            } else if (token.text().startsWith("__has_") || token.text().startsWith("__is_")) {
                unknown = Directive.Header.at(tokens, at + 2)
                        .map(Directive.Header::name)
                        .filter(header -> token.is("__has_include", "__has_include_next") && mayBeInSdk(header));
                at = tokens.skip(at + 1, "(") - 1;
            } else if (token.isWord()) {
                unknown = remembered(token.text(), ofValues, this::inValue);
            }
        }
        return unknown;
    }

    private static boolean asksForRecentSdk(Tokens tokens, int at) {
        String name = tokens.get(at).text();
        String operand = tokens.get(at + 2).text();
        return RECENT_RELEASE.matcher(name).matches()
                || FIRST_RECENT_VERSION.entrySet().stream()
                        .anyMatch(sdk -> name.endsWith(sdk.getKey())
                                && operand.matches("\\d{6}")
                                && Integer.parseInt(operand) >= sdk.getValue());
    }

    private boolean mayBeInSdk(String header) {
        return log.missingHeaders().contains(header)
                || (usesStandIn
                        && !StandIn.settles(header)
                        && included.stream().noneMatch(path -> path.endsWith("/" + header)));
    }

    private Optional<String> inValue(String name) {
        return unknownWhetherDefined(name)
                .or(() -> definitions.getOrDefault(name, List.of()).stream()
                        .flatMap(one -> unknownInExpression(one.directive().macroBody()).stream())
                        .findFirst());
    }

    private Optional<String> inExistence(String name) {
        List<Definition> own = definitions.getOrDefault(name, List.of());
        if (own.isEmpty()) {
            boolean known = COMPILERS_OWN.matcher(name).matches()
                    || StandIn.knowsMacro(name)
                    || (log.kindOf(name) == null && defined.contains(name));
            return known ? Optional.empty() : Optional.of(name);
        }
        return own.stream().flatMap(one -> unknownAround(one).stream()).findFirst();
    }

    /** A macro with one definition has that one, or else the declaration would not have compiled. */
    private Optional<String> inDeclaration(String name) {
        RepairLog.Kind assumed = log.kindOf(name);
        if (assumed != null && (assumed.isMacro() || assumed == RepairLog.Kind.CONSTANT)) {
            return Optional.of(name);
        }
        List<Definition> own = definitions.getOrDefault(name, List.of());
        return own.stream()
                .flatMap(one -> (own.size() > 1 ? unknownAround(one) : Optional.<String>empty())
                        .or(() -> unknownBehind(one.directive().macroBody().names())).stream())
                .findFirst();
    }

    private Optional<String> unknownAround(Definition macro) {
        return macro.file()
                .conditionalsAround(macro.directive().start())
                .flatMap(conditional -> unknownIn(conditional).stream())
                .findFirst();
    }

    /** A macro that leads back to itself, as an include guard does, adds no doubt of its own. */
    private static Optional<String> remembered(
            String name, Map<String, Optional<String>> answers, Function<String, Optional<String>> ask) {
        if (answers.putIfAbsent(name, Optional.empty()) == null) {
            answers.put(name, ask.apply(name));
        }
        return answers.getOrDefault(name, Optional.empty());
    }
}
