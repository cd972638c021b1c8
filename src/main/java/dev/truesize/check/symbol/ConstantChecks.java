package dev.truesize.check.symbol;

import dev.truesize.binding.LoadedBindings.Constant;
import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.ledger.Ledger;
import dev.truesize.check.struct.CTypes;
import dev.truesize.input.MissingName;
import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import dev.truesize.model.Sizes;
import dev.truesize.model.declared.Symbols;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Compares static final numbers and strings with the macros and enumerators of the same names. */
public record ConstantChecks(CTypes c, ConstantKinship kinship, Ledger ledger) {
    public void compare(List<Constant> constants) {
        Map<String, List<Symbols.Constant>> byName =
                c.symbols().constants().stream().collect(Collectors.groupingBy(Symbols.Constant::name));
        constants.stream()
                .collect(Collectors.groupingBy(
                        one -> SourceName.owner(one.source()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(ofClass -> compareClass(ofClass, byName));
    }

    private void compareClass(List<Constant> ofClass, Map<String, List<Symbols.Constant>> byName) {
        Map<ConstantKinship.Namesake, Optional<Finding>> compared = new LinkedHashMap<>();
        for (Constant java : ofClass) {
            List<Symbols.Constant> namesakes = byName.getOrDefault(java.cName(), List.of());
            if (namesakes.isEmpty()) {
                c.noteMissing(MissingName.Kind.CONSTANT, java.cName());
                omit(java, "the headers have no constant of its name");
            }
            for (Symbols.Constant inC : namesakes) {
                if (java.value() == null) {
                    omit(java, String.valueOf(java.obstacle()));
                } else if (!isComparable(java, inC)) {
                    omit(java, "in C it is not a " + (java.isText() ? "string of UTF-8" : "constant number"));
                } else {
                    String value = java.value();
                    Optional<Finding> finding =
                            difference(java.type(), value, inC).map(one -> one.about(value, valueOf(inC)));
                    compared.put(new ConstantKinship.Namesake(java.source(), inC, finding.isEmpty()), finding);
                }
            }
        }
        List<ConstantKinship.Namesake> pairs = List.copyOf(compared.keySet());
        compared.forEach((pair, finding) -> ledger.add(Check.ofSymbol(
                Subject.CONSTANT,
                c.layouts().target(),
                pair.source(),
                pair.inC().name(),
                pair.inC().location(),
                finding
                        .map(
                                one -> kinship.binds(pair, pairs, ofClass.size())
                                        ? one
                                        : one.withGrade(Finding.Grade.DIFFERS)
                                                .adding(
                                                        ". Nothing else ties its class to that header, so it may mean something else"))
                        .stream()
                        .toList())));
    }

    private void omit(Constant java, String reason) {
        ledger.omit(Subject.CONSTANT, java.source(), c.layouts().target(), reason);
    }

    private static boolean isComparable(Constant java, Symbols.Constant inC) {
        return switch (inC.value()) {
            case Symbols.Value.Text _ -> java.isText();
            case Symbols.Value.Whole _, Symbols.Value.Real _ -> !java.isText();
            case Symbols.Value.Unknown _ -> false;
        };
    }

    private static Object valueOf(Symbols.Constant constant) {
        return switch (constant.value()) {
            case Symbols.Value.Text(String text) -> text;
            case Symbols.Value.Whole(BigInteger number) -> number;
            case Symbols.Value.Real(double number) -> number;
            case Symbols.Value.Unknown _ -> throw new IllegalArgumentException(constant.name() + " has no value");
        };
    }

    private Optional<Finding> difference(Constant.Type type, String value, Symbols.Constant constant) {
        return switch (constant.value()) {
            case Symbols.Value.Text text ->
                text.text().equals(value)
                        ? Optional.empty()
                        : Optional.of(new Finding(
                                null,
                                Finding.Grade.WRONG_VALUE,
                                "Java has \"%s\", and C has \"%s\"".formatted(value, text.text())));
            case Symbols.Value.Whole whole ->
                type == Constant.Type.FLOAT || type == Constant.Type.DOUBLE
                        ? ofReal(type, value, whole.number().doubleValue(), false)
                        : ofWhole(type, new BigInteger(value), whole.number(), constant.type());
            case Symbols.Value.Real real -> ofReal(type, value, real.number(), constant.type() == Scalar.FLOAT);
            case Symbols.Value.Unknown _ -> throw new IllegalArgumentException(constant.name() + " has no value");
        };
    }

    /** Java has no unsigned types, so the same bits will do for a value that fits them. */
    private Optional<Finding> ofWhole(Constant.Type type, BigInteger java, BigInteger inC, CType cType) {
        int javaBits =
                switch (type) {
                    case BYTE -> Byte.SIZE;
                    case SHORT, CHAR -> Short.SIZE;
                    case INT -> Integer.SIZE;
                    default -> Long.SIZE;
                };
        int cBits = Math.toIntExact(Sizes.bits(c.layouts().shapeOf(cType).size()));
        if (java.equals(inC) || (fits(inC, javaBits) && sameBits(java, inC, javaBits))) {
            return Optional.empty();
        }
        String values = "Java has %s, and C has %s".formatted(show(java), show(inC));
        return Optional.of(
                fits(java, cBits) && sameBits(java, inC, cBits)
                        ? new Finding(
                                null,
                                Finding.Grade.DIFFERS,
                                values + ": the same in C's " + cBits + " bits, but "
                                        + (java.signum() < 0 ? "Java" : "C") + " extends the sign")
                        : new Finding(null, Finding.Grade.WRONG_VALUE, values));
    }

    private static Optional<Finding> ofReal(Constant.Type type, String value, double inC, boolean isFloatInC) {
        double java = Double.parseDouble(value);
        boolean same = (type == Constant.Type.FLOAT || isFloatInC)
                ? Float.compare((float) java, (float) inC) == 0
                : Double.compare(java, inC) == 0;
        return same
                ? Optional.empty()
                : Optional.of(new Finding(
                        null, Finding.Grade.WRONG_VALUE, "Java has %s, and C has %s".formatted(value, inC)));
    }

    /** Whether a signed or an unsigned integer of this width can hold the value. */
    private static boolean fits(BigInteger value, int bits) {
        return value.bitLength() <= (value.signum() < 0 ? bits - 1 : bits);
    }

    private static boolean sameBits(BigInteger one, BigInteger other, int bits) {
        return one.subtract(other).mod(BigInteger.ONE.shiftLeft(bits)).signum() == 0;
    }

    private static String show(BigInteger value) {
        return value + (value.bitLength() > Byte.SIZE && value.signum() > 0 ? " (0x" + value.toString(16) + ")" : "");
    }
}
