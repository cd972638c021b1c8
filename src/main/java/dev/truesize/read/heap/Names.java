package dev.truesize.read.heap;

import dev.truesize.model.CppNames;
import dev.truesize.read.binary.dwarf.DebugType;
import dev.truesize.read.binary.dwarf.Frame;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Resolves tokens of source to types, by what debug information says is in scope in a frame. */
record Names(Frame frame) {
    private static final Set<String> KEYWORDS = Set.of("struct", "union", "class");
    private static final Set<String> QUALIFIERS = Set.of("const", "volatile", "typename");
    private static final Set<String> IN_NAMES = Set.of("::", "<", ">", ",");
    private static final Set<String> BUILT_IN =
            Set.of("char", "short", "int", "long", "signed", "unsigned", "float", "double", "bool", "void");

    /** The types that the operand of {@code sizeof} may have. */
    List<DebugType> ofOperand(List<String> tokens) {
        return ofExpression(tokens).map(List::of).orElseGet(() -> ofTypeName(tokens));
    }

    /** Whether the tokens spell a number or a pointer, for which there need be no debug entry. */
    static boolean isBuiltIn(List<String> tokens) {
        List<String> bare = withoutParentheses(tokens);
        return !bare.isEmpty() && (bare.getLast().equals("*") || BUILT_IN.contains(bare.getLast()));
    }

    /** The types that a name such as {@code struct node} or {@code geo::Box<int>} may stand for. */
    List<DebugType> ofTypeName(List<String> tokens) {
        List<String> name = withoutParentheses(tokens).stream()
                .filter(token -> !QUALIFIERS.contains(token))
                .toList();
        boolean afterKeyword = !name.isEmpty() && KEYWORDS.contains(name.getFirst());
        List<String> path = name.subList(
                afterKeyword ? 1 : 0,
                name.contains("<") && name.getLast().equals(">") ? name.indexOf("<") : name.size());
        if (path.isEmpty()
                || isBuiltIn(name)
                || !path.stream().allMatch(token -> token.equals("::") || Statement.isWord(token))) {
            return List.of();
        }
        List<DebugType> found = frame.types(path.getLast(), afterKeyword);
        String spelled = String.join("", name.subList(afterKeyword ? 1 : 0, name.size()));
        List<DebugType> spelledAlike = found.stream()
                .filter(type -> ("::" + type.name().replace(" ", "")).endsWith("::" + spelled))
                .toList();
        return name.size() > 2 && !spelledAlike.isEmpty()
                ? spelledAlike
                : found.stream().filter(type -> !isNamesake(type, name, path)).toList();
    }

    /** Whether a record shares only the last word of its name, as {@code one::Box<int>} does with {@code two::Box<long>}. */
    private boolean isNamesake(DebugType type, List<String> name, List<String> path) {
        if (!CppNames.simple(type.name()).equals(path.getLast())) {
            return false;
        }
        String scope = path.size() > 2 ? path.get(path.size() - 3) : "";
        boolean isElsewhere = !scope.isEmpty()
                && frame.types(scope, false).isEmpty()
                && !("::" + type.name()).contains("::" + scope + "::");
        List<String> argument = name.stream()
                .dropWhile(token -> !token.equals("<"))
                .skip(1)
                .takeWhile(token -> !token.equals(",") && !token.equals(">"))
                .toList();
        return isElsewhere
                || type.firstTemplateArgument()
                        .filter(own -> contradicts(argument, own))
                        .isPresent();
    }

    /** Compilers spell {@code long} with or without {@code int}, and {@code unsigned} before or after it. */
    private boolean contradicts(List<String> typeName, DebugType type) {
        if (!isBuiltIn(typeName)) {
            List<DebugType> named = ofTypeName(typeName);
            return !named.isEmpty() && !named.contains(type);
        }
        return typeName.getLast().equals("*")
                ? !type.isPointer()
                : !sortedWords(typeName.stream())
                        .equals(sortedWords(Stream.of(type.name().split(" ", -1))));
    }

    private static List<String> sortedWords(Stream<String> words) {
        return words.filter(word -> !word.equals("int") && !QUALIFIERS.contains(word))
                .sorted()
                .toList();
    }

    /** The name, if the tokens are nothing but the name of a type that is unknown. */
    Optional<String> undescribed(List<String> tokens) {
        List<String> name = withoutParentheses(tokens);
        return Optional.of(String.join(name.stream().allMatch(Statement::isWord) ? " " : "", name))
                .filter(_ -> !name.isEmpty()
                        && name.stream().allMatch(token -> Statement.isWord(token) || IN_NAMES.contains(token))
                        && !isBuiltIn(name)
                        && ofOperand(name).isEmpty());
    }

    /** The type of a variable, through any {@code *}, {@code ->}, {@code .} and {@code []}. */
    Optional<DebugType> ofExpression(List<String> tokens) {
        if (tokens.isEmpty()) {
            return Optional.empty();
        }
        if (tokens.getFirst().equals("*")) {
            return ofExpression(tokens.subList(1, tokens.size())).flatMap(DebugType::target);
        }
        int at = Statement.endOfGroup(tokens, 0);
        Optional<DebugType> type = tokens.getFirst().equals("(")
                ? ofExpression(tokens.subList(1, Math.max(1, at - 1)))
                : frame.variable(tokens.getFirst());
        while (at < tokens.size()) {
            String operator = tokens.get(at);
            if (operator.equals("[")) {
                type = type.flatMap(DebugType::target);
                at = Statement.endOfGroup(tokens, at);
            } else if ((operator.equals("->") || operator.equals(".")) && at + 1 < tokens.size()) {
                String name = tokens.get(at + 1);
                // A reference is a pointer that takes a dot.
                type = type.map(owner -> owner.target().orElse(owner))
                        .flatMap(owner -> owner.member(name))
                        .map(DebugType.Member::type);
                at += 2;
            } else {
                return Optional.empty();
            }
        }
        return type;
    }

    private static List<String> withoutParentheses(List<String> tokens) {
        return tokens.size() > 1 && tokens.getFirst().equals("(") && Statement.endOfGroup(tokens, 0) == tokens.size()
                ? tokens.subList(1, tokens.size() - 1)
                : tokens;
    }
}
