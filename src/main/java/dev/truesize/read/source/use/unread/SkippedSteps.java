package dev.truesize.read.source.use.unread;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;

import dev.truesize.model.Location;
import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.SizeFact;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Logs what unread text may do with the pointers that have no type of the user's, such as the block in a wrapper of
 * {@code malloc}. A pointer may be tested, printed, freed, returned, or stepped over a header. Any other mention loses it.
 */
final class SkippedSteps {
    private static final Step.Action LOST = new Step.Escape("is used in an #if branch that was not read");

    private final TranslationUnit parsed;
    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;
    private final Map<String, List<Cursor>> functions;

    /** The tokens from {@code first} to {@code last}. */
    private record Range(int first, int last) {}

    SkippedSteps(TranslationUnit parsed, UseLog log, UserTypes types, Pointers pointers, List<Cursor> scopes) {
        this.parsed = parsed;
        this.log = log;
        this.types = types;
        this.pointers = pointers;
        this.functions = scopes.stream().filter(Scopes::isFunction).collect(Collectors.groupingBy(Cursor::name));
    }

    static boolean ignoresContents(Token function) {
        return switch (KnownFunctions.roleOf(function.text())) {
            case ALLOCATES, IGNORES_CONTENTS, MEASURES, PRINTS -> true;
            default -> function.is("abort", "exit", "assert");
        };
    }

    /** Reads the skipped lines inside a file's functions, and the skipped definitions that would replace a function. */
    void inBranches(String path, Tokens code, Set<Integer> skipped, List<Cursor> scopes) {
        if (skipped.isEmpty()) {
            return;
        }
        for (Cursor function : scopes.stream().filter(Scopes::isFunction).toList()) {
            Tokens text = code.between(function.start().offset(), function.end().offset());
            if (text.stream().anyMatch(token -> skipped.contains(token.line()))) {
                new Text(path, text, function, variablesOf(function)).read(skipped);
            }
        }
        for (int at = 0; at < code.size(); at++) {
            if (skipped.contains(code.get(at).line())
                    && code.get(at + 1).is("(")
                    && functions.containsKey(code.get(at).text())) {
                replacement(path, code, at, skipped);
            }
        }
    }

    private void replacement(String path, Tokens code, int name, Set<Integer> skipped) {
        int body = code.closing(name + 1) + 1;
        if (!code.get(body).is("{")) {
            prototype(path, code, name);
            return;
        }
        List<String> names = IntStream.range(name + 2, body)
                .filter(at -> code.get(at).is(",") || at == body - 1)
                .mapToObj(at -> code.get(at - 1).text())
                .toList();
        for (Cursor function : functions.getOrDefault(code.get(name).text(), List.of())) {
            Map<String, List<Slot>> variables = new HashMap<>();
            for (int i = 0; i < Math.min(names.size(), function.arguments().size()); i++) {
                if (isUntyped(function.arguments().get(i))) {
                    variables.put(names.get(i), List.of(new Slot.Parameter(function.usr(), i)));
                }
            }
            Tokens text = code.slice(body, code.closing(body) + 1);
            new Text(path, text, function, variables).read(skipped);
            mentionNumbers(new TranslationUnit.Place(path, code.get(name).line(), 0), path, text, function);
        }
    }

    /** Where this build has a stub, another may declare a function that some other file defines. */
    private void prototype(String path, Tokens code, int name) {
        Token type = code.get(name - 1);
        if (!type.is("*") && (!type.isWord() || type.is("return", "else", "do"))) {
            return;
        }
        int line = code.get(name).line();
        Location location = parsed.location(new TranslationUnit.Place(path, line, 0));
        for (Cursor function : functions.getOrDefault(code.get(name).text(), List.of())) {
            if (function.start().path().equals(path) && !function.hasExternalLinkage()) {
                for (int i = 0; i < function.arguments().size(); i++) {
                    Step lost = new Step(new Slot.Parameter(function.usr(), i), LOST, location);
                    log.add(new FileFact.IfUnread(log.realPath(path), line, lost));
                }
            }
        }
    }

    /** Any variable that holds a number may hold a size. {@code tokens} went unread because the line at {@code skipped} did. */
    void mentionNumbers(TranslationUnit.Place skipped, String path, Tokens tokens, Cursor function) {
        Location location =
                parsed.location(new TranslationUnit.Place(path, tokens.get(0).line(), 0));
        function.allDescendants(Set.of(CXCursor_VarDecl(), CXCursor_ParmDecl())).stream()
                .filter(variable -> !Syntax.isPointer(variable.type()) && tokens.containsAny(variable.name()))
                .flatMap(variable -> pointers.local(variable).stream())
                .forEach(slot -> log.add(new FileFact.IfUnread(
                        log.realPath(skipped.path()), skipped.line(), new SizeFact.Unexplained(slot, location))));
    }

    /** {@code statement} lies in the file at {@code path}. The line at {@code skipped} is a part of it, or defines a macro in it. */
    void inStatement(TranslationUnit.Place skipped, String path, Tokens statement, Cursor function) {
        Location location =
                parsed.location(new TranslationUnit.Place(path, statement.get(0).line(), 0));
        Map<String, List<Slot>> variables = variablesOf(function);
        List<Step> steps = new ArrayList<>();
        for (int at = 0; at < statement.size(); at++) {
            for (Slot slot : variables.getOrDefault(statement.get(at).text(), List.of())) {
                steps.add(new Step(slot, LOST, location));
            }
        }
        if (statement.containsAny("return") && Syntax.isRaw(function.type().result())) {
            steps.add(new Step(Slot.UNKNOWN, new Step.Copy(new Slot.Result(function.usr())), location));
        }
        steps.forEach(step -> log.add(new FileFact.IfUnread(log.realPath(skipped.path()), skipped.line(), step)));
    }

    private Map<String, List<Slot>> variablesOf(Cursor function) {
        Map<String, List<Slot>> variables = new HashMap<>();
        for (Cursor variable : function.allDescendants(Set.of(CXCursor_VarDecl(), CXCursor_ParmDecl()))) {
            pointers.local(variable)
                    .filter(_ -> isUntyped(variable))
                    .ifPresent(slot -> variables
                            .computeIfAbsent(variable.name(), _ -> new ArrayList<>())
                            .add(slot));
        }
        return variables;
    }

    private boolean isUntyped(Cursor variable) {
        return (Syntax.isPointer(variable.type()) || Syntax.isReference(variable.type()))
                && types.mentioned(variable.type()).isEmpty();
    }

    /** The tokens of one function, of which some went unread. */
    private final class Text {
        private final String path;
        private final Tokens code;
        private final Cursor function;
        private final Map<String, List<Slot>> variables;

        Text(String path, Tokens code, Cursor function, Map<String, List<Slot>> variables) {
            this.path = path;
            this.code = code;
            this.function = function;
            this.variables = variables;
        }

        void read(Set<Integer> skipped) {
            int[] unread = IntStream.range(0, code.size())
                    .filter(at -> skipped.contains(code.get(at).line()))
                    .toArray();
            for (int at : unread) {
                String word = code.get(at).text();
                if (isDeclared(at) && code.get(at + 1).is("=", ";")) {
                    variables.putIfAbsent(
                            word, List.of(new Slot.Local(log.realPath(path), function.usr() + " " + word, 0)));
                }
                if (word.equals("return") && Syntax.isRaw(function.type().result())) {
                    receive(at + 1, new Slot.Result(function.usr()));
                } else if (!code.get(at - 1).is(".", "->")) {
                    variables.getOrDefault(word, List.of()).forEach(slot -> mention(at, slot));
                    comparison(at);
                }
            }
        }

        /** A parameter may be a size. Only a comparison with 0 or 1 is sure to come out the same for a smaller one. */
        private void comparison(int name) {
            Token number = code.get(name + 2);
            if (!code.get(name + 1).is("==", "!=", "<", "<=", ">", ">=")
                    || number.isWord()
                    || number.is("0", "1", "(")) {
                return;
            }
            Location location = parsed.location(new TranslationUnit.Place(path, number.line(), 0));
            function.arguments().stream()
                    .filter(parameter -> parameter.name().equals(code.get(name).text()))
                    .flatMap(parameter -> pointers.local(parameter).stream())
                    .forEach(slot -> log.add(new FileFact.IfUnread(
                            log.realPath(path),
                            number.line(),
                            new SizeFact.Relied(slot, 0, SizeFact.COMPARED, location))));
        }

        private boolean isDeclared(int name) {
            return code.get(name - 1).is("*")
                    && code.get(name - 2).is("void", "char")
                    && code.get(name).isWord();
        }

        private void mention(int name, Slot slot) {
            Range operand = withCasts(name);
            Token before = code.get(operand.first() - 1);
            Token after = code.get(operand.last() + 1);
            if (before.is("*") && !isDeclared(name)) {
                if (!after.is("=") || !returnsPastHeader(name)) {
                    add(
                            name,
                            slot,
                            operand.first() == name && !after.is("++", "--", "[") ? new Step.Access(1, false) : LOST);
                }
            } else if (after.is("=")) {
                receive(operand.last() + 2, slot);
            } else if (before.is("(", ",") && after.is(")", ",")) {
                pass(operand, slot);
            } else if (!isTest(before, after)
                    && !isDeclared(name)
                    && !stepsBack(operand)
                    && !(before.is("return")
                            && after.is(";", "+")
                            && Syntax.isRaw(function.type().result()))) {
                add(name, slot, LOST);
            }
        }

        /** The pointer less a header, in a statement that does not step forward again. */
        private boolean stepsBack(Range operand) {
            return code.get(operand.last() + 1).is("-")
                    && code.get(code.find(operand.last(), ";", "[", "+")).is(";");
        }

        private static boolean isTest(Token before, Token after) {
            return after.is("==", "!=", "&&", "||", "?")
                    || before.is("if")
                    || (before.is("!", "==", "!=", "&&", "||") && !after.is("["));
        }

        /** A name with the parentheses and casts around it. Those of a call are not among them. */
        private Range withCasts(int name) {
            int first = name;
            int last = name;
            while (true) {
                boolean isCall =
                        code.get(first - 2).isWord() && !code.get(first - 2).is("if", "return");
                if (code.get(first - 1).is("(") && code.get(last + 1).is(")") && !isCall) {
                    first--;
                    last++;
                } else if (code.get(first - 1).is(")") && code.get(first - 2).is("*", "void")) {
                    first = code.findLast(first - 1, "(");
                } else {
                    return new Range(first, last);
                }
            }
        }

        private boolean returnsPastHeader(int name) {
            return code.findAll("return")
                    .map(at -> afterCasts(at + 1))
                    .anyMatch(at -> code.startsWith(at, code.get(name).text(), "+"));
        }

        private int afterCasts(int start) {
            return code.get(start).is("(") && code.get(code.closing(start) - 1).is("*")
                    ? afterCasts(code.closing(start) + 1)
                    : start;
        }

        private void pass(Range argument, Slot slot) {
            int open = argument.first() - 1;
            int index = 0;
            for (int depth = 0; open > 0 && (depth > 0 || !code.get(open).is("(")); open--) {
                depth += code.get(open).is(")") ? 1 : code.get(open).is("(") ? -1 : 0;
                index += depth == 0 && code.get(open).is(",") ? 1 : 0;
            }
            Token callee = code.get(open - 1);
            List<Cursor> known = functions.getOrDefault(callee.text(), List.of());
            for (Cursor other : known) {
                add(
                        argument.first(),
                        slot,
                        index < other.arguments().size()
                                ? new Step.Copy(new Slot.Parameter(other.usr(), index))
                                : LOST);
            }
            boolean printsContents = KnownFunctions.roleOf(callee.text()) == KnownFunctions.Role.PRINTS
                    && code.slice(open, argument.first()).stream()
                            .noneMatch(format -> format.text().contains("%p"));
            if (known.isEmpty() && (printsContents || !ignoresContents(callee))) {
                add(argument.first(), slot, LOST);
            }
        }

        /** The expression that starts at this token is assigned or returned. */
        private void receive(int expression, Slot to) {
            int start = afterCasts(expression);
            Token first = code.get(start);
            Token next = code.get(start + 1);
            boolean isCall =
                    next.is("(") && code.get(code.closing(start + 1) + 1).is(";");
            List<Slot> origins;
            if (variables.containsKey(first.text()) && next.is(";", "+", "-")) {
                // A step back leads to a header, which is no block of the user's.
                origins = next.is("-") ? List.of() : variables.get(first.text());
            } else if (isCall && functions.containsKey(first.text())) {
                origins = functions.get(first.text()).stream()
                        .<Slot>map(callee -> new Slot.Result(callee.usr()))
                        .toList();
            } else {
                boolean isBlank = isCall
                        ? KnownFunctions.roleOf(first.text()) == KnownFunctions.Role.ALLOCATES
                        : first.is("NULL", "nullptr", "0") && next.is(";");
                origins = isBlank ? List.of() : Pointers.UNKNOWN;
            }
            origins.forEach(origin -> add(start, origin, new Step.Copy(to)));
        }

        private void add(int token, Slot from, Step.Action action) {
            int line = code.get(token).line();
            Location location = parsed.location(new TranslationUnit.Place(path, line, 0));
            log.add(new FileFact.IfUnread(log.realPath(path), line, new Step(from, action, location)));
            if (action.equals(LOST)) {
                add(token, from, new Step.Span(Step.UNBOUNDED));
            }
        }
    }
}
