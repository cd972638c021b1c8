package dev.truesize.binding;

import dev.truesize.ffm.JavaLayout;
import dev.truesize.layout.Layouts;
import dev.truesize.model.CType;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.Signature;
import dev.truesize.target.Arch;
import dev.truesize.target.Target;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The few things that differ between targets in how a call is made, and that can make a loose binding a wrong one. */
public record CallConventions(Layouts layouts) {
    private static final int MAX_FLOATS_IN_REGISTERS = 4;
    private static final int ARM64_INTEGER_REGISTERS = 8;

    /** Whether these arguments would be passed in another way as variadic ones than as fixed ones. */
    public boolean passesVariadicsOtherwise(List<JavaSignature.Argument> arguments, JavaSignature.Style style) {
        Target target = layouts.target();
        if (target.os().isApple() && target.arch() != Arch.X86_64) {
            return !arguments.isEmpty();
        }
        // Some conventions keep variadic floating-point values out of the floating-point registers. System V on
        // x86_64 counts them in %al, which the JDK and JNR set only for a variadic call.
        boolean leavesCountUnset =
                (style == JavaSignature.Style.FFM || style == JavaSignature.Style.JNR) && target.arch() == Arch.X86_64;
        return (target.passesVariadicFloatsAsIntegers() || leavesCountUnset)
                && arguments.stream()
                        .anyMatch(argument ->
                                argument.layout() != null && argument.layout().kind() == JavaLayout.Kind.FLOATING);
    }

    /** Whether the caller has to pass the address of room for a result of this type. */
    public boolean returnsInMemory(CType type) {
        if (!(type.unaliased() instanceof RecordType record)) {
            return false;
        }
        long floats = floatingMembers(record);
        return returnsInMemory(layouts.shapeOf(type).size(), floats > 0 && floats <= MAX_FLOATS_IN_REGISTERS);
    }

    /** As {@link #returnsInMemory(CType)}, for a record of integers and pointers. */
    public boolean returnsIntegersInMemory(long size) {
        return returnsInMemory(size, false);
    }

    private boolean returnsInMemory(long size, boolean inFloatRegisters) {
        Target target = layouts.target();
        boolean fitsRegister = size <= Long.BYTES && Long.bitCount(size) == 1;
        return switch (target.arch()) {
            case S390X -> true;
            case RISCV64 -> size > 16;
            case OTHER32LE, OTHER32BE, OTHER64LE, OTHER64BE -> false;
            case X86_64 -> target.os().isWindows() ? !fitsRegister : size > 16;
            case I386 -> !target.os().isWindows() || !fitsRegister;
            case ARM64, ARM64_32, PPC64LE -> size > 16 && !inFloatRegisters;
            case ARMV7 -> size > Integer.BYTES && !inFloatRegisters;
        };
    }

    /** Whether an argument of this type is replaced by the address of a copy. */
    public boolean passesByAddress(CType type) {
        Target target = layouts.target();
        return (target.arch() == Arch.ARM64
                        || (target.arch() == Arch.X86_64 && target.os().isWindows()))
                && returnsInMemory(type);
    }

    /**
     * To how many bytes the giver of a value has to extend it with zeros; empty if it need not. Java has no unsigned types, and
     * would extend the sign. {@code position} counts the parameters, and is their number for the result.
     */
    public OptionalInt zeroExtension(Signature signature, int position) {
        Signature.Parameter value = position == signature.parameters().size()
                ? signature.result()
                : signature.parameters().get(position);
        CType type = value == null ? null : value.type();
        long width = extendedSize(signature, position);
        return type != null && isUnsigned(type) && layouts.shapeOf(type).size() < width
                ? OptionalInt.of((int) width)
                : OptionalInt.empty();
    }

    /** To how many bytes the giver of a narrow integer has to extend it, by its sign or with zeros; 0 if it need not. */
    public int extendedSize(Signature signature, int position) {
        Target target = layouts.target();
        return switch (target.arch()) {
            case PPC64LE, S390X -> Long.BYTES;
            case ARM64, ARM64_32 -> target.os().isApple() && hasRoomForInt(signature, position) ? Integer.BYTES : 0;
            case X86_64 -> target.os().isWindows() ? 0 : Integer.BYTES;
            default -> Integer.BYTES;
        };
    }

    /** Whether an {@code int} can travel in place of a narrower integer. On the stack Apple's arm64 gives each its own size. */
    public boolean hasRoomForInt(Signature signature, int position) {
        Target target = layouts.target();
        boolean packsStack = target.os().isApple() && (target.arch() == Arch.ARM64 || target.arch() == Arch.ARM64_32);
        return !packsStack
                || position == signature.parameters().size()
                || integerRegisters(signature.parameters().subList(0, position)) < ARM64_INTEGER_REGISTERS;
    }

    public static boolean isUnsigned(CType type) {
        return switch (type.unaliased()) {
            case Scalar scalar -> scalar.kind() == Scalar.Kind.UNSIGNED;
            case CType.EnumType enumeration -> isUnsigned(enumeration.underlying());
            default -> false;
        };
    }

    /** How many of arm64's general registers these parameters would take. */
    private long integerRegisters(List<Signature.Parameter> parameters) {
        return parameters.stream()
                .flatMap(parameter -> Stream.ofNullable(parameter.type()))
                .mapToLong(type -> {
                    long floats = floatingMembers(type);
                    if (floats > 0 && floats <= MAX_FLOATS_IN_REGISTERS) {
                        return 0;
                    }
                    return passesByAddress(type)
                            ? 1
                            : Math.ceilDiv(layouts.shapeOf(type).size(), Long.BYTES);
                })
                .sum();
    }

    /** How many floating-point values a type is made of; negative if it holds anything else. */
    private long floatingMembers(CType type) {
        return switch (type.unaliased()) {
            case Scalar scalar when scalar.kind() == Scalar.Kind.FLOATING -> 1;
            case CType.ArrayOf array ->
                floatingMembers(array.element()) * Math.min(array.length(), MAX_FLOATS_IN_REGISTERS + 1);
            case RecordType record
            when layouts.of(record).size() <= 64 -> {
                List<Long> counts = record.fields().stream()
                        .map(field -> floatingMembers(field.type()))
                        .toList();
                yield counts.stream().anyMatch(count -> count < 0)
                        ? -1
                        : counts.stream().reduce(0L, record.isUnion() ? Math::max : Long::sum);
            }
            default -> -1;
        };
    }
}
