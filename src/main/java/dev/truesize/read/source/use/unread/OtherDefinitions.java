package dev.truesize.read.source.use.unread;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_MacroDefinition;

import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.token.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds the code that a macro would hand to a definition which this build did not take. */
final class OtherDefinitions {
    private final Map<String, List<Definition>> byName = new HashMap<>();

    private record Definition(TranslationUnit.Place place, Tokens body) {}

    void add(String name, TranslationUnit.Place place, Tokens body) {
        byName.computeIfAbsent(name, _ -> new ArrayList<>()).add(new Definition(place, body));
    }

    /** Hands over the place of each such definition, with the tokens of {@code code} that it could do harm to. */
    void forEachUse(Tokens code, BiConsumer<TranslationUnit.Place, Tokens> unread) {
        for (int at = 0; at < code.size() && !byName.isEmpty(); at++) {
            for (Definition definition : byName.getOrDefault(code.get(at).text(), List.of())) {
                unread.accept(definition.place(), exposed(definition.body(), code, at));
            }
        }
    }

    /** The same for pointers without a type, with the arguments of each definition that may look into a block, and what takes its value. */
    void forEachRiskyUse(Tokens code, BiConsumer<TranslationUnit.Place, Tokens> unread) {
        for (int at = 0; at < code.size() && !byName.isEmpty(); at++) {
            for (Definition definition : byName.getOrDefault(code.get(at).text(), List.of())) {
                if (code.get(at + 1).is("(") && mayLookIntoBlocks(definition.body())) {
                    unread.accept(definition.place(), code.slice(code.statementStart(at), code.closing(at + 1) + 1));
                }
            }
        }
    }

    private static boolean mayLookIntoBlocks(Tokens body) {
        return body.containsAny("[")
                || body.containsSequence("*", ")")
                || IntStream.range(0, body.size())
                        .filter(at -> body.get(at).isWord()
                                && (body.size() == 1 || body.get(at + 1).is("(")))
                        .anyMatch(at -> !body.get(at).is("if", "while", "sizeof")
                                && !SkippedSteps.ignoresContents(body.get(at)));
    }

    /** With {@code NDEBUG}, what {@code assert} is given is never parsed. */
    static void forEachDroppedAssertion(
            TranslationUnit parsed, Tokens code, BiConsumer<TranslationUnit.Place, Tokens> unread) {
        List<Tokens> assertions = code.findAll("assert")
                .mapToObj(at -> argumentsAt(code, at))
                .filter(OtherDefinitions::castsOrMeasures)
                .toList();
        if (!assertions.isEmpty()) {
            parsed.topLevel().reversed().stream()
                    .filter(one ->
                            one.is(CXCursor_MacroDefinition()) && one.name().equals("assert"))
                    .limit(1)
                    .filter(macro -> dropsItsArgument(parsed.lexer().code(macro.source())))
                    .forEach(macro -> assertions.forEach(one -> unread.accept(macro.place(), withoutObjects(one))));
        }
    }

    private static boolean dropsItsArgument(Tokens definition) {
        String parameter =
                definition.get(2).is("...") ? "__VA_ARGS__" : definition.get(2).text();
        return definition.find(3, parameter) == definition.size();
    }

    private static Tokens exposed(Tokens body, Tokens code, int at) {
        if (body.containsAny("{") && code.get(at - 1).is("=")) {
            return code.slice(code.statementStart(at), at);
        }
        Tokens arguments = argumentsAt(code, at);
        if (castsOrMeasures(body) || (arguments.containsAny("sizeof") && mayLookIntoBlocks(body))) {
            return withoutObjects(arguments);
        }
        // Any other name in the definition may be a function, which is given the whole variables among the arguments.
        return body.names().size() <= (body.get(0).is("(") ? 1 : 0)
                ? Tokens.NONE
                : select(
                        arguments,
                        i -> (i == 0 || arguments.get(i - 1).is(",", "&"))
                                && (i + 1 == arguments.size()
                                        || arguments.get(i + 1).is(",")));
    }

    private static boolean castsOrMeasures(Tokens code) {
        return code.containsAny("sizeof", "offsetof") || code.containsSequence("*", ")");
    }

    private static Tokens argumentsAt(Tokens code, int name) {
        return code.get(name + 1).is("(") ? code.slice(name + 2, code.closing(name + 1)) : Tokens.NONE;
    }

    /** Leaves out each name that only leads to a member. */
    private static Tokens withoutObjects(Tokens code) {
        return select(code, i -> !code.get(i + 1).is("->", "."));
    }

    private static Tokens select(Tokens code, IntPredicate wanted) {
        return new Tokens(IntStream.range(0, code.size())
                .filter(wanted)
                .mapToObj(code::get)
                .toList());
    }
}
