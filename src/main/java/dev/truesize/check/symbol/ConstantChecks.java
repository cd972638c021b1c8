package dev.truesize.check.symbol;

import static java.util.Objects.requireNonNull;

import dev.truesize.binding.LoadedBindings;
import dev.truesize.binding.LoadedBindings.Constant.Type;
import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.ledger.Ledger;
import dev.truesize.check.struct.CTypes;
import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import dev.truesize.model.Sizes;
import dev.truesize.model.Symbols;
import dev.truesize.target.Target;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Compares static final numbers and strings with the macros and enumerators of the same names. */
public record ConstantChecks(CTypes c, Ledger ledger) {
    /** In a class with this many constants, a single name that C has too may be a coincidence. */
    private static final int MIN_FOR_CHANCE = 5;

    public void compare(List<LoadedBindings.Constant> constants) {
        Target target = c.layouts().target();
        Map<String, List<Symbols.Constant>> byName =
                c.symbols().constants().stream().collect(Collectors.groupingBy(Symbols.Constant::name));
        Map<String, List<LoadedBindings.Constant>> byClass = constants.stream()
                .collect(Collectors.groupingBy(
                        one -> SourceName.owner(one.source()), LinkedHashMap::new, Collectors.toList()));
        byClass.values().forEach(siblings -> {
            boolean byChance = siblings.size() >= MIN_FOR_CHANCE
                    && siblings.stream()
                                    .filter(one -> byName.containsKey(SourceName.member(one.source())))
                                    .count()
                            == 1;
            for (LoadedBindings.Constant java : siblings) {
                List<Symbols.Constant> namesakes = byName.getOrDefault(SourceName.member(java.source()), List.of());
                // Most strings are messages and keys, which bind nothing.
                if (namesakes.isEmpty() && java.isText()) {
                    continue;
                }
                if (namesakes.isEmpty() || java.value() == null) {
                    ledger.omit(
                            Subject.CONSTANT,
                            java.source(),
                            target,
                            namesakes.isEmpty()
                                    ? "the headers have no constant of its name"
                                    : String.valueOf(java.obstacle()));
                    continue;
                }
                namesakes.forEach(namesake -> compare(java, namesake, byChance));
            }
        });
    }

    private void compare(LoadedBindings.Constant java, Symbols.Constant constant, boolean byChance) {
        Target target = c.layouts().target();
        boolean isComparable =
                switch (constant.value()) {
                    case Symbols.Value.Text _ -> java.isText();
                    case Symbols.Value.Whole _, Symbols.Value.Real _ -> !java.isText();
                    case Symbols.Value.Unknown _ -> false;
                };
        if (!isComparable) {
            ledger.omit(
                    Subject.CONSTANT,
                    java.source(),
                    target,
                    "in C it is not a " + (java.isText() ? "string of UTF-8" : "constant number"));
            return;
        }
        Optional<Finding> finding = difference(java.type(), requireNonNull(java.value()), constant)
                .map(one -> byChance
                        ? one.withGrade(Finding.Grade.DIFFERS)
                                .adding(
                                        ". No other constant of its class has a name from C, so it may mean something else")
                        : one);
        ledger.add(Check.ofSymbol(
                Subject.CONSTANT,
                target,
                java.source(),
                constant.name(),
                constant.location(),
                finding.stream().toList()));
    }

    private Optional<Finding> difference(Type type, String value, Symbols.Constant constant) {
        return switch (constant.value()) {
            case Symbols.Value.Text text ->
                text.text().equals(value)
                        ? Optional.empty()
                        : Optional.of(new Finding(
                                null,
                                Finding.Grade.WRONG_VALUE,
                                "Java has \"%s\", and C has \"%s\"".formatted(value, text.text())));
            case Symbols.Value.Whole whole ->
                type == Type.FLOAT || type == Type.DOUBLE
                        ? ofReal(type, value, whole.number().doubleValue(), false)
                        : ofWhole(type, new BigInteger(value), whole.number(), constant.type());
            case Symbols.Value.Real real -> ofReal(type, value, real.number(), constant.type() == Scalar.FLOAT);
            case Symbols.Value.Unknown _ -> throw new IllegalArgumentException(constant.name() + " has no value");
        };
    }

    /** Java has no unsigned types, so the same bits will do. */
    private Optional<Finding> ofWhole(Type type, BigInteger java, BigInteger inC, CType cType) {
        int javaBits =
                switch (type) {
                    case BYTE -> Byte.SIZE;
                    case SHORT, CHAR -> Short.SIZE;
                    case INT -> Integer.SIZE;
                    default -> Long.SIZE;
                };
        int cBits = Math.toIntExact(Sizes.bits(c.layouts().shapeOf(cType).size()));
        if (java.equals(inC) || (inC.bitLength() <= javaBits && sameBits(java, inC, javaBits))) {
            return Optional.empty();
        }
        String values = "Java has %s, and C has %s".formatted(show(java), show(inC));
        return Optional.of(
                java.bitLength() <= (java.signum() < 0 ? cBits - 1 : cBits) && sameBits(java, inC, cBits)
                        ? new Finding(
                                null,
                                Finding.Grade.DIFFERS,
                                values + ": the same in C's " + cBits + " bits, but "
                                        + (java.signum() < 0 ? "Java" : "C") + " extends the sign")
                        : new Finding(null, Finding.Grade.WRONG_VALUE, values));
    }

    private static Optional<Finding> ofReal(Type type, String value, double inC, boolean isFloatInC) {
        double java = Double.parseDouble(value);
        boolean same = (type == Type.FLOAT || isFloatInC)
                ? Float.compare((float) java, (float) inC) == 0
                : Double.compare(java, inC) == 0;
        return same
                ? Optional.empty()
                : Optional.of(new Finding(
                        null, Finding.Grade.WRONG_VALUE, "Java has %s, and C has %s".formatted(value, inC)));
    }

    private static boolean sameBits(BigInteger one, BigInteger other, int bits) {
        return one.subtract(other).mod(BigInteger.ONE.shiftLeft(bits)).signum() == 0;
    }

    private static String show(BigInteger value) {
        return value + (value.bitLength() > Byte.SIZE && value.signum() > 0 ? " (0x" + value.toString(16) + ")" : "");
    }
}
