package dev.truesize.read.source.use.unread;

import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the operands of specifiers, attributes and {@code _Generic}, for which libclang shows no expression. */
final class HiddenOperands {
    /** The operand of a {@code sizeof} that is plainly a number or a pointer. */
    private static final Pattern BUILT_IN =
            Pattern.compile("\\(((std::)?(u?int\\w*|size)_t|[a-z ]*\\b(int|long|double|float)|[\\w ]+\\*)\\)");

    private final Set<String> takeNumber;
    private final Set<String> takeCondition;
    private final Set<String> measures;
    private final Set<String> sizeTemplates;

    /** {@code sizeTemplates} are the names of the templates that test the size of an argument. */
    HiddenOperands(OtherDefinitions macros, Set<String> sizeTemplates) {
        this.takeNumber = macros.withUsers(
                Set.of("alignas", "_Alignas", "aligned", "__aligned__", "vector_size", "ext_vector_type", "_BitInt"));
        this.takeCondition = macros.withUsers(Set.of("noexcept", "explicit", "_Generic", "enable_if", "__enable_if__"));
        this.measures = macros.withUsers(Set.of("sizeof", "offsetof", "__builtin_offsetof", "{"));
        this.sizeTemplates = sizeTemplates;
    }

    /** Those that take a size or an offset, or build an object. */
    Stream<Tokens> thatMeasure(Tokens code) {
        return all(code).filter(this::measures);
    }

    /** The other numbers. One that measures nothing can still name a size. */
    Stream<Tokens> thatNameNumbers(Tokens code) {
        return after(takeNumber, code)
                .filter(operand -> !measures(operand)
                        && !operand.names().isEmpty()
                        && !operand.containsAny("alignof", "_Alignof", "__alignof__"));
    }

    /** The words in them that, in a template, may be about the layout of any argument. */
    Stream<Token> layoutTests(Tokens code) {
        return all(code)
                .flatMap(operand -> IntStream.range(0, operand.size())
                        .filter(at -> mayShowLayout(operand, at))
                        .mapToObj(operand::get));
    }

    private boolean mayShowLayout(Tokens code, int at) {
        Token word = code.get(at);
        if (word.is("sizeof")) {
            return !code.get(at + 1).is("...")
                    && !BUILT_IN.matcher(
                                    code.slice(at + 1, code.skip(at + 1, "(")).text())
                            .matches();
        }
        return word.is("{")
                ? !code.get(at + 1).is("}")
                : measures.contains(word.text()) || sizeTemplates.contains(word.text());
    }

    private boolean measures(Tokens operand) {
        return operand.stream().anyMatch(word -> measures.contains(word.text()));
    }

    private Stream<Tokens> all(Tokens code) {
        return Stream.concat(after(takeNumber, code), after(takeCondition, code));
    }

    private static Stream<Tokens> after(Set<String> specifiers, Tokens code) {
        return IntStream.range(0, code.size())
                .filter(at -> specifiers.contains(code.get(at).text()))
                .mapToObj(at -> OtherDefinitions.argumentsAt(code, at));
    }
}
