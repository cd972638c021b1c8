package dev.truesize.read.source.symbol;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXTranslationUnit_SkipFunctionBodies;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import dev.truesize.model.declared.Symbols;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.type.LeafTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Has clang evaluate macros, each as the initialiser of a variable after the user's source. */
final class MacroEvaluator {
    private static final Pattern VARIABLE = Pattern.compile("truesize_(defined|value|address|size)_(\\d+)");

    /** These depend on where or when a macro is used, so a macro that expands to one has no value of its own. */
    private static final List<String> VARYING = List.of(
            "__LINE__",
            "__COUNTER__",
            "__INCLUDE_LEVEL__",
            "__FILE__",
            "__FILE_NAME__",
            "__BASE_FILE__",
            "__DATE__",
            "__TIME__",
            "__TIMESTAMP__",
            "__func__",
            "__FUNCTION__",
            "__PRETTY_FUNCTION__");

    /** An undeclared name that stands in for each of {@link #VARYING}. */
    private static final String VARIES = "truesize_varies";

    private final List<String> names;
    private final Map<String, Cursor> definitions;
    private final Predicate<Cursor> isFromSystem;
    private final Map<String, Symbols.Constant> constants = new HashMap<>();

    private MacroEvaluator(Map<String, Cursor> macros, Predicate<Cursor> isFromSystem) {
        this.definitions = macros;
        this.isFromSystem = isFromSystem;
        this.names = List.copyOf(macros.keySet());
    }

    /** Those of these macros that are still defined at the end of the file. */
    static List<Symbols.Constant> evaluate(Map<String, Cursor> macros, Predicate<Cursor> isFromSystem, Parser parser) {
        MacroEvaluator evaluator = new MacroEvaluator(macros, isFromSystem);
        // A macro with an open bracket swallows those after it, which then get another parse.
        for (int from = 0; from < evaluator.names.size(); ) {
            from = evaluator.parse(from, parser);
        }
        return evaluator.names.stream()
                .map(evaluator.constants::get)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Returns the first macro that the parse did not reach. */
    private int parse(int from, Parser parser) {
        StringBuilder source = new StringBuilder();
        VARYING.forEach(name -> source.append("#undef %1$s\n#define %1$s %2$s\n".formatted(name, VARIES)));
        for (int i = from; i < names.size(); i++) {
            source.append("""
        #ifdef %2$s
        ; extern int truesize_defined_%1$s[2];
        static const __auto_type truesize_value_%1$s = %2$s;
        static const long long truesize_address_%1$s = (long long)(%2$s);
                    extern __typeof__(%2$s) truesize_size_%1$s;
        #else
        ; extern int truesize_defined_%1$s[1];
        #endif
        """.formatted(i, names.get(i)));
        }
        int next = from;
        try (TranslationUnit parsed = parser.parseWith(
                source.toString(), List.of("-fno-spell-checking"), CXTranslationUnit_SkipFunctionBodies())) {
            Set<Integer> faultyLines =
                    parsed.errors().stream().map(error -> error.place().line()).collect(Collectors.toSet());
            for (Cursor variable : parsed.root().children(CXCursor_VarDecl())) {
                Matcher name = VARIABLE.matcher(variable.name());
                int index = name.matches() ? Integer.parseInt(name.group(2)) : -1;
                if (index == next && name.group(1).equals("defined")) {
                    next++;
                    if (variable.type().length() == 2) {
                        put(index, new Symbols.Value.Unknown(), Scalar.INT);
                    }
                } else if (index >= from
                        && index == next - 1
                        && !faultyLines.contains(variable.place().line())) {
                    if (name.group(1).equals("size")) {
                        requireWholeText(index, variable.type().canonical());
                    } else {
                        read(index, name.group(1).equals("value"), variable);
                    }
                }
            }
        }
        return Math.max(next, from + 1);
    }

    /** libclang evaluates no pointer but a string, so any other is read through a cast. */
    private void read(int index, boolean isValue, Cursor variable) {
        Symbols.Constant known = constants.get(names.get(index));
        CType type = LeafTypes.of(variable.type());
        if (isValue && type != null) {
            boolean fits = type != Scalar.INT128 && type != Scalar.UNSIGNED_INT128;
            boolean isWideString = type instanceof CType.Pointer
                    && !variable.type().canonical().pointee().spelling().matches("(const )?char");
            Symbols.Value value = fits && !isWideString ? variable.evaluate() : new Symbols.Value.Unknown();
            boolean varies = value instanceof Symbols.Value.Text(String text) && text.contains(VARIES);
            put(index, varies ? new Symbols.Value.Unknown() : value, type);
        } else if (!isValue
                && known != null
                && known.type() instanceof CType.Pointer
                && known.value() instanceof Symbols.Value.Unknown
                && variable.evaluate() instanceof Symbols.Value.Whole address) {
            put(index, address, known.type());
        }
    }

    /** libclang gives a string only up to its first NUL, and its bytes need not be UTF-8. A cast hides the literal's size. */
    private void requireWholeText(int index, ClangType type) {
        Symbols.Constant known = constants.get(names.get(index));
        if (known != null
                && known.value() instanceof Symbols.Value.Text(String text)
                && (text.contains("\uFFFD") || (type.isArray() && type.length() != text.getBytes(UTF_8).length + 1))) {
            put(index, new Symbols.Value.Unknown("it holds a NUL, or bytes that are not UTF-8"), known.type());
        }
    }

    private void put(int index, Symbols.Value value, CType type) {
        String name = names.get(index);
        Cursor definition = requireNonNull(definitions.get(name));
        constants.put(
                name,
                new Symbols.Constant(name, value, type, null, definition.location(), isFromSystem.test(definition)));
    }
}
