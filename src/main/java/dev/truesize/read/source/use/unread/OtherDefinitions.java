package dev.truesize.read.source.use.unread;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_MacroDefinition;

import dev.truesize.model.Graphs;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.token.Directive;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the code that a macro would hand to a definition which this build did not take. */
final class OtherDefinitions {
    /** The place of a definition that a flag gives, or that no file shows. */
    static final TranslationUnit.Place NOWHERE = new TranslationUnit.Place("", 0, 0);

    private final Map<String, List<Definition>> byName = new HashMap<>();

    /** For each word, for {@code ##} and for the brace that opens a list, the macros that have it in their bodies. */
    private final Map<String, Set<String>> users = new HashMap<>();

    /** The macros that keep some argument from the compiler in this build. */
    private final Set<String> dropping = new HashSet<>();

    /** The definitions that this build took under an {@code #if}. */
    private final List<Directive> chosen = new ArrayList<>();

    /** What each macro stands for in this build. */
    private final Map<String, List<Tokens>> taken = new HashMap<>();

    private final Tokens anyCall;
    private final Predicate<String> mayLeadToRecord;

    /** The body of a function is only its head, whose names mean nothing where it is called. */
    private record Definition(String name, TranslationUnit.Place place, Tokens body, boolean isMacro) {}

    /** {@code mayLeadToRecord} takes the name of a member. */
    OtherDefinitions(TranslationUnit parsed, Predicate<String> mayLeadToRecord) {
        this.anyCall = parsed.lexer().code("replacement()");
        this.mayLeadToRecord = mayLeadToRecord;
    }

    /** Takes every definition, read or not. */
    void noteMacro(String name, Tokens body) {
        Stream.of(
                        body.names().stream(),
                        Stream.of("{").filter(_ -> hasList(body)),
                        Stream.of("##").filter(body::containsAny))
                .flatMap(some -> some)
                .forEach(word ->
                        users.computeIfAbsent(word, _ -> new LinkedHashSet<>()).add(name));
    }

    /** Takes the definitions that were read. */
    void noteTaken(Directive define, boolean isConditional) {
        if (define.dropsArgument() || define.macroBody().containsSequence("void", ")", "sizeof")) {
            dropping.add(define.operands().get(0).text());
        }
        taken.computeIfAbsent(define.operands().get(0).text(), _ -> new ArrayList<>())
                .add(define.macroBody());
        if (isConditional) {
            chosen.add(define);
        }
    }

    /** A macro that uses one with an unread definition may hand its own arguments on to that definition. */
    void spreadToUsers() {
        Set<String> mayDrop = withUsers(dropping);
        // In another build such a stub may be a function, or run what it is given.
        chosen.stream()
                .map(Directive::operands)
                .filter(stub -> stub.get(1).is("(")
                        && (stub.get(2).is(")") || mayDrop.contains(stub.get(0).text())))
                .forEach(stub -> addFunction(stub.get(0).text(), NOWHERE, stub.slice(0, stub.closing(1) + 1)));
        Map.copyOf(byName).forEach((name, definitions) -> {
            List<Definition> own =
                    definitions.stream().filter(one -> one.name().equals(name)).toList();
            withUsers(Set.of(name)).stream()
                    .filter(user -> !user.equals(name))
                    .forEach(user ->
                            byName.computeIfAbsent(user, _ -> new ArrayList<>()).addAll(own));
        });
    }

    /** These macros, and all that expand to one of them. */
    Set<String> withUsers(Set<String> macros) {
        return Graphs.reachable(macros, macro -> users.getOrDefault(macro, Set.of()));
    }

    void add(String name, TranslationUnit.Place place, Tokens body) {
        add(new Definition(name, place, body, true));
    }

    void addFunction(String name, TranslationUnit.Place place, Tokens head) {
        add(new Definition(name, place, head, false));
    }

    /** In another build the name may be any function. */
    void addUnknown(String name, TranslationUnit.Place place) {
        addFunction(name, place, anyCall);
    }

    private void add(Definition definition) {
        byName.computeIfAbsent(definition.name(), _ -> new ArrayList<>()).add(definition);
    }

    /** Hands over the place of each such definition, with the tokens of {@code code} that it could do harm to. */
    void forEachUse(Tokens code, BiConsumer<TranslationUnit.Place, Tokens> unread) {
        Set<String> measuring = withUsers(Set.of("sizeof"));
        BitSet elements = startsOfElements(code);
        int byteCall = 0;
        int endOfByteCall = 0;
        for (int at = 0; at < code.size() && !byName.isEmpty(); at++) {
            if (at >= endOfByteCall && code.get(at).is("(") && takesLength(code.get(at - 1))) {
                byteCall = at - 1;
                endOfByteCall = code.closing(at);
            }
            for (Definition definition : byName.getOrDefault(code.get(at).text(), List.of())) {
                unread.accept(definition.place(), exposed(definition.body(), code, at));
                // A call of a function may have effects, in its turn among the values of a list.
                unread.accept(
                        definition.place(),
                        definition.isMacro() ? namesAt(code.get(at), definition.body()) : code.slice(at, at + 1));
                // What this build's definition names, or measures, may be something else in the other.
                for (Tokens body : taken.getOrDefault(definition.name(), List.of())) {
                    unread.accept(definition.place(), namesAt(code.get(at), body));
                }
                for (Tokens body : bodiesOnTheWay(code.get(at).text(), definition)) {
                    unread.accept(definition.place(), namesAt(code.get(at), body));
                    if (hasList(body)) {
                        unread.accept(definition.place(), exposed(body, code, at));
                    }
                }
                if (measuring.contains(definition.name())) {
                    unread.accept(
                            definition.place(),
                            code.slice(Fragments.startOfStatement(code, at), code.skip(at + 1, "(")));
                } else if (at < endOfByteCall) {
                    unread.accept(definition.place(), withoutValues(argumentsAt(code, byteCall)));
                }
                if (elements.get(at)) {
                    unread.accept(definition.place(), code.slice(at - 1, at));
                }
            }
        }
    }

    /** The same for pointers without a type, with the arguments of each definition that may look into a block, and what takes its value. */
    void forEachRiskyUse(Tokens code, BiConsumer<TranslationUnit.Place, Tokens> unread) {
        for (int at = 0; at < code.size() && !byName.isEmpty(); at++) {
            for (Definition definition : byName.getOrDefault(code.get(at).text(), List.of())) {
                if (!mayLookIntoBlocks(definition.body())) {
                    continue;
                }
                if (code.get(at + 1).is("(")) {
                    unread.accept(
                            definition.place(),
                            code.slice(Fragments.startOfStatement(code, at), code.closing(at + 1) + 1));
                }
                for (Tokens body : bodiesOnTheWay(code.get(at).text(), definition)) {
                    unread.accept(definition.place(), namesAt(code.get(at), body));
                }
            }
        }
    }

    /** The bodies of the macros through which one that is used reaches a definition. Each may give it arguments, or braces. */
    private List<Tokens> bodiesOnTheWay(String used, Definition definition) {
        Function<String, List<Tokens>> bodiesOf = macro -> !macro.equals(definition.name())
                        && byName.getOrDefault(macro, List.of()).contains(definition)
                ? taken.getOrDefault(macro, List.of())
                : List.of();
        return Graphs.reachable(
                        List.of(used),
                        macro -> bodiesOf.apply(macro).stream()
                                .flatMap(body -> body.names().stream())
                                .toList())
                .stream()
                .flatMap(macro -> bodiesOf.apply(macro).stream())
                .toList();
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
                    .filter(macro -> parsed.lexer()
                            .lex("#define " + macro.source())
                            .directives()
                            .getFirst()
                            .dropsArgument())
                    .forEach(macro -> assertions.forEach(one -> unread.accept(macro.place(), withoutObjects(one))));
        }
    }

    /** A macro at the start of an element, or of an argument that becomes one, may give values that name no member. A block looks like a list here, and then reaches no type. */
    private BitSet startsOfElements(Tokens code) {
        Set<String> listing = withUsers(Set.of("{", "##"));
        BitSet starts = new BitSet();
        Deque<Boolean> isList = new ArrayDeque<>();
        for (int at = 0; at < code.size(); at++) {
            Token token = code.get(at);
            if (token.is(";")) {
                isList.clear();
            } else if (token.is("(", "{")) {
                isList.push(token.is("{") || listing.contains(code.get(at - 1).text()));
            } else if (token.is(")", "}")) {
                isList.poll();
            }
            starts.set(at + 1, token.is("{", "(", ",") && !isList.isEmpty() && isList.element());
        }
        return starts;
    }

    /** The part of the rest of its statement that a fragment could do harm to. */
    Tokens exposed(Fragments.Fragment fragment) {
        return hasList(fragment.branch()) || !fragment.wasSkipped() ? fragment.rest() : withoutValues(fragment.rest());
    }

    private Tokens withoutValues(Tokens code) {
        return select(code, i -> !onlyLeadsToValue(code, i));
    }

    private static boolean takesLength(Token function) {
        return switch (KnownFunctions.roleOf(function.text())) {
            case FILLS, COPIES, TAKES_BYTES -> true;
            default -> false;
        };
    }

    private Tokens exposed(Tokens body, Tokens code, int at) {
        if (body.startsWith(body.size() - 2, "*", ")")) {
            // A cast takes its operand from the code after the macro.
            return code.slice(at, code.find(at, ";"));
        }
        if (hasList(body)) {
            return code.slice(Fragments.startOfStatement(code, at), code.skip(at + 1, "("));
        }
        boolean onlyEvaluates = body.stream()
                .allMatch(token -> token.kind() == Token.Kind.LITERAL || token.is("(", ")", ",", "!", "void"));
        return onlyEvaluates ? Tokens.NONE : withoutValues(argumentsAt(code, at));
    }

    /** Braces around values, which can initialise anything in the statement. */
    private static boolean hasList(Tokens body) {
        return body.findAll("{")
                .anyMatch(open -> !body.get(open - 1).is("do", "else")
                        && !body.slice(open, body.closing(open)).containsAny(";"));
    }

    /** The names in a macro mean the variables and members where it is used. */
    private Tokens namesAt(Token use, Tokens body) {
        return new Tokens(
                select(body, i -> body.get(i).is(":") || (body.get(i).isWord() && !onlyLeadsToValue(body, i))).stream()
                        .map(name -> new Token(name.kind(), name.text(), use.start(), use.end(), use.line()))
                        .toList());
    }

    /** Whether a name only leads to a member that holds no record, and whose address is not taken. */
    private boolean onlyLeadsToValue(Tokens code, int name) {
        int last = name;
        for (int next = code.skip(name + 1, "["); code.get(next).is("->", "."); next = code.skip(last + 1, "[")) {
            last = next + 1;
        }
        boolean isMember = code.get(name - 1).is("->", ".");
        return isMember
                || (last > name
                        && !code.get(name - 1).is("&")
                        && !mayLeadToRecord.test(code.get(last).text()));
    }

    private static boolean castsOrMeasures(Tokens code) {
        return code.containsAny("sizeof", "offsetof") || code.containsSequence("*", ")");
    }

    static Tokens argumentsAt(Tokens code, int name) {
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
