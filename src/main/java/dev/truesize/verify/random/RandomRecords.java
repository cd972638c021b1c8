package dev.truesize.verify.random;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.Layouts;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.print.CSource;
import dev.truesize.target.Abi;
import dev.truesize.target.Arch;
import dev.truesize.target.Compiler;
import dev.truesize.target.Shape;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Makes records that exercise every layout rule, and are valid C for a given target. One seed gives one sequence. */
public final class RandomRecords {
    private static final List<Scalar> INTEGERS = List.of(
            Scalar.BOOL,
            Scalar.SIGNED_CHAR,
            Scalar.UNSIGNED_CHAR,
            Scalar.SHORT,
            Scalar.UNSIGNED_SHORT,
            Scalar.INT,
            Scalar.UNSIGNED_INT,
            Scalar.LONG,
            Scalar.UNSIGNED_LONG,
            Scalar.LONG_LONG,
            Scalar.UNSIGNED_LONG_LONG);
    private static final List<Scalar> FLOATS = List.of(Scalar.FLOAT, Scalar.DOUBLE, Scalar.LONG_DOUBLE);

    /** Only records up to this size are nested in others, so that sizes do not snowball. */
    private static final long MAX_NESTED_SIZE = 192;

    private final Random random;
    private final Layouts layouts;
    private final Layouts ofWitness;
    private final Dialect dialect;
    private final List<RecordType> nestable = new ArrayList<>();
    private int names;

    public RandomRecords(long seed, Target target, Dialect dialect) {
        this.random = new Random(seed);
        // Recordings hold a seed's records, so the choices keep following clang 16, whose large atomics on s390x
        // differ.
        this.layouts = new Layouts(Abi.of(target).withCompiler(Compiler.clang(16)));
        this.ofWitness = switch (dialect) {
            case CLANG_BEFORE_19 -> layouts;
            case CLANG -> new Layouts(Abi.of(target));
            case GCC -> new Layouts(Abi.of(target).withFamily(Compiler.Family.GCC));
        };
        this.dialect = dialect;
    }

    /** A file of this many tagged records. */
    public String source(int count) {
        nestable.clear();
        CSource source = new CSource();
        for (int i = 0; i < count; i++) {
            source.define(next());
        }
        return source.text();
    }

    /** A tagged record, which may hold earlier ones. */
    public RecordType next() {
        long pack = chance(15) ? 1L << random.nextInt(5) : CType.NATURAL;
        RecordType record = record("r" + names++, pack, 0);
        boolean endsFlexibly =
                !record.fields().isEmpty() && record.fields().getLast().isFlexibleArray();
        if (!endsFlexibly && layouts.of(record).size() <= MAX_NESTED_SIZE) {
            nestable.add(record);
        }
        return record;
    }

    /** A member for a record or a class, with no record defined in place. */
    public Field member() {
        return member(CType.NATURAL, Integer.MAX_VALUE);
    }

    private RecordType record(@Nullable String tag, long pack, int depth) {
        RecordType.Kind kind = chance(18) ? RecordType.Kind.UNION : RecordType.Kind.STRUCT;
        int bitFieldChance = chance(35) ? 70 : 5;
        List<Field> fields = new ArrayList<>();
        for (int i = chance(2) ? 0 : 1 + random.nextInt(depth == 0 ? 8 : 3); i > 0; i--) {
            fields.add(chance(bitFieldChance) ? bitField() : member(pack, depth));
        }
        if (depth == 0
                && kind == RecordType.Kind.STRUCT
                && fields.stream().anyMatch(field -> field.name() != null)
                && chance(6)) {
            fields.add(Field.of(name("m"), CType.ArrayOf.flexible(pick(INTEGERS))));
        }
        // On i386 clang refuses ms_struct around a long double, whose size is no power of two.
        boolean msStruct =
                chance(8) && fields.stream().noneMatch(field -> field.type().innermost() == Scalar.LONG_DOUBLE);
        boolean asDefault = layouts.target().defaultsToMsStruct();
        return new RecordType(
                kind, tag, fields, new RecordType.Attributes(chance(12), alignment(8), pack, msStruct || asDefault));
    }

    private Field member(long pack, int depth) {
        if (depth < 2 && chance(9)) {
            RecordType inner = record(null, pack, depth + 1);
            return chance(50) ? Field.of(null, inner) : Field.of(name("m"), chance(25) ? arrayOf(inner) : inner);
        }
        CType type = chance(8) ? alias(type()) : type();
        return Field.of(name("m"), chance(18) ? arrayOf(type) : type).withAttributes(chance(5), alignment(7));
    }

    /** A named or unnamed bit-field. */
    public Field bitField() {
        CType type =
                chance(3) && layouts.target().hasInt128() ? Scalar.INT128 : chance(4) ? enumeration() : pick(INTEGERS);
        int limit = type == Scalar.BOOL ? 1 : (int) bits(layouts.shapeOf(type).size());
        int width = chance(10) ? 0 : 1 + random.nextInt(chance(50) ? limit : Math.min(limit, 7));
        return Field.of(width == 0 || chance(12) ? null : name("b"), chance(6) ? alias(type) : type)
                .withBitWidth(width)
                .withAttributes(chance(5), alignment(4));
    }

    private CType type() {
        return switch (random.nextInt(24)) {
            case 0, 1, 2 -> pick(FLOATS);
            case 3, 4 -> CType.Pointer.PLAIN;
            case 5, 6, 7, 8 -> nestable.isEmpty() ? Scalar.INT : pick(nestable);
            case 9 -> new CType.Complex(pick(FLOATS));
            case 10 ->
                new CType.Alias(
                        name("vector"),
                        new CType.Vector(
                                pick(List.of(Scalar.SHORT, Scalar.FLOAT, Scalar.DOUBLE)), 1L << random.nextInt(4)),
                        CType.NATURAL);
            case 11 -> new CType.Atomic(chance(50) || nestable.isEmpty() ? pick(INTEGERS) : pick(nestable));
            case 12 -> layouts.target().hasInt128() ? Scalar.INT128 : Scalar.LONG_LONG;
            case 13 -> dialect != Dialect.GCC ? bitInt() : Scalar.SHORT;
            case 14 -> enumeration();
            default -> pick(INTEGERS);
        };
    }

    /** On i386 clang 18 emits 16 bytes for a 12-byte _BitInt, and so cannot initialise a record that holds one. */
    private CType bitInt() {
        int width = 2 + random.nextInt(127);
        boolean twelveBytes =
                dialect == Dialect.CLANG_BEFORE_19 && layouts.target().arch() == Arch.I386 && width > 64 && width <= 96;
        return new CType.BitInt(twelveBytes ? width + 32 : width, random.nextBoolean());
    }

    private CType enumeration() {
        return dialect != Dialect.GCC
                ? new CType.EnumType("enum " + name("e"), pick(INTEGERS.subList(1, INTEGERS.size())), CType.NATURAL)
                : Scalar.UNSIGNED_INT;
    }

    private CType alias(CType target) {
        return new CType.Alias(name("t"), target, alignment(70));
    }

    /** C has no array of a type whose size is not a multiple of its alignment. */
    private CType arrayOf(CType element) {
        Shape shape = layouts.shapeOf(element);
        Shape witnessed = ofWitness.shapeOf(element);
        if (shape.size() % shape.align() != 0
                || witnessed.size() % witnessed.align() != 0
                || (dialect == Dialect.CLANG_BEFORE_19 && mayBeUnevenBeforeClang19(element))) {
            return element;
        }
        CType array = CType.ArrayOf.sized(element, random.nextInt(6));
        return chance(15) ? CType.ArrayOf.sized(array, 2) : array;
    }

    /** Older clangs align a wide _BitInt to 8 on arm64. That can shrink a record, but not its typedef's alignment. */
    private boolean mayBeUnevenBeforeClang19(CType element) {
        return (layouts.target().arch() == Arch.ARM64 || layouts.target().arch() == Arch.ARM64_32)
                && element instanceof CType.Alias alias
                && alias.aligned() > 8
                && holdsWideBitInt(alias.target());
    }

    private static boolean holdsWideBitInt(CType type) {
        return switch (type.innermost()) {
            case CType.BitInt bitInt -> bitInt.width() > 64;
            case CType.Atomic atomic -> holdsWideBitInt(atomic.value());
            case RecordType record -> record.fields().stream().anyMatch(field -> holdsWideBitInt(field.type()));
            default -> false;
        };
    }

    private long alignment(int percent) {
        return chance(percent) ? 1L << random.nextInt(7) : CType.NATURAL;
    }

    private String name(String prefix) {
        return prefix + names++;
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
