package dev.truesize.verify.random;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes records that pile up attributes, where compilers differ most. Both clang and GCC take them. One seed gives one sequence. */
public final class RandomCombinations {
    /** What the name of a file of them ends in. */
    public static final String SUFFIX = "-combined.h";

    private static final int RECORDS_PER_PARAGRAPH = 6;
    private static final List<Scalar> INTEGERS = List.of(
            Scalar.SIGNED_CHAR,
            Scalar.UNSIGNED_CHAR,
            Scalar.SHORT,
            Scalar.INT,
            Scalar.UNSIGNED_INT,
            Scalar.LONG,
            Scalar.UNSIGNED_LONG_LONG);
    private static final List<String> OTHERS =
            List.of("float", "double", "double", "void *", "_Complex double", "_Atomic(long long)");
    private static final List<String> ENUMERATORS =
            List.of("1", "-1", "300", "70000", "0x7fffffff", "0x100000000", "-0x100000000");

    private final Random random;
    private final Target target;
    private final StringBuilder source = new StringBuilder();
    private final List<Type> paragraph = new ArrayList<>();
    private int names;

    /**
     * A type that a member can have.
     *
     * @param bits the widest bit-field of it; 0 if it has none
     * @param repeatable whether its size is sure to be a multiple of its alignment, as an array's element needs
     */
    private record Type(String name, int bits, boolean repeatable) {}

    public RandomCombinations(long seed, Target target) {
        this.random = new Random(seed);
        this.target = target;
    }

    /** A file of this many records. Each paragraph stands alone. */
    public String source(int count) {
        source.setLength(0);
        source.append("/* Attributes in combination. */\n");
        for (int i = 0; i < count; i++) {
            if (i % RECORDS_PER_PARAGRAPH == 0) {
                paragraph.clear();
                source.append('\n');
            }
            addRecord();
        }
        return source.toString();
    }

    private void addRecord() {
        int bitFieldChance = pick(List.of(0, 20, 50, 90));
        StringBuilder body = new StringBuilder();
        for (int i = chance(5) ? 0 : 1 + random.nextInt(5); i > 0; i--) {
            body.append("    ")
                    .append(chance(bitFieldChance) ? bitField() : member())
                    .append(CSyntax.attributes(chance(10), CType.NATURAL))
                    .append(alignments(18))
                    .append(";\n");
        }
        String keyword = chance(25) ? "union" : "struct";
        String tag = "w" + names++;
        // From version 22 clang refuses gcc_struct under Microsoft's rules.
        String variant = chance(12)
                ? " __attribute__((ms_struct))"
                : chance(15) && target.defaultsToMsStruct() ? " __attribute__((gcc_struct))" : "";
        source.append(CSyntax.underPack(
                        chance(25) ? 1L << random.nextInt(5) : CType.NATURAL,
                        keyword + variant + CSyntax.attributes(chance(25), CType.NATURAL) + alignments(10) + " " + tag
                                + " {\n" + body + "}" + alignments(8) + ";"))
                .append('\n');
        paragraph.add(new Type(keyword + " " + tag, 0, !target.usesMicrosoftLayout()));
    }

    private String bitField() {
        Type type = chance(25) ? typedef(integer()) : integer();
        int width = chance(15)
                ? 0
                : chance(35) ? Math.min(type.bits(), Byte.SIZE << random.nextInt(4)) : 1 + random.nextInt(type.bits());
        return type.name() + (width == 0 || chance(20) ? "" : " b" + names++) + " : " + width;
    }

    private String member() {
        Type plain = chance(30) && !paragraph.isEmpty()
                ? pick(paragraph)
                : chance(30) ? new Type(pick(OTHERS), 0, true) : integer();
        Type type = chance(25) ? typedef(plain) : plain;
        return type.name() + " m" + names++ + (type.repeatable() && chance(20) ? "[" + random.nextInt(4) + "]" : "");
    }

    private Type integer() {
        if (chance(85)) {
            Scalar scalar = pick(INTEGERS);
            return new Type(scalar.spelling(), (int) bits(target.shapeOf(scalar).size()), true);
        }
        String name = "e" + names++;
        boolean packed = chance(40);
        String aligned = alignments(20);
        source.append("enum%s%s %s { %3$s_value = %s };\n"
                .formatted(CSyntax.attributes(packed, CType.NATURAL), aligned, name, pick(ENUMERATORS)));
        return new Type("enum " + name, packed ? Byte.SIZE : Integer.SIZE, aligned.isEmpty());
    }

    /** It may lower or raise the alignment, more than once, and may be of an array or of another typedef. */
    private Type typedef(Type of) {
        String name = "t" + names++;
        boolean ofArray = of.bits() == 0 && of.repeatable() && chance(25);
        String aligned = chance(25) ? CSyntax.attributes(false, 1) : alignments(85);
        String before = alignments(8);
        source.append("typedef" + before + " " + of.name() + " " + name + (ofArray ? "[3]" : "") + aligned + ";\n");
        Type type = new Type(
                name,
                of.bits(),
                before.isEmpty()
                        && (aligned.isEmpty() ? of.repeatable() : aligned.equals(CSyntax.attributes(false, 1))));
        return chance(15) ? typedef(type) : type;
    }

    private String alignments(int percent) {
        return chance(percent) ? CSyntax.attributes(false, 1L << random.nextInt(6)) + alignments(15) : "";
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
