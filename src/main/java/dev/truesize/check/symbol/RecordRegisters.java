package dev.truesize.check.symbol;

import dev.truesize.check.struct.Leaf;
import dev.truesize.target.Target;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Whether two records of one {@code size} travel in the same registers. Each ABI looks at another feature of the members. */
record RecordRegisters(Target target, long size) {
    private static final int TWO_REGISTERS = 16;

    /** POWER passes up to eight floating-point members in registers, and each may be a vector. */
    private static final int MAX_IN_REGISTERS = 128;

    enum Outcome {
        SAME,
        DIFFERENT,
        UNKNOWN
    }

    Outcome compare(List<Leaf> java, List<Leaf> c) {
        if (size > MAX_IN_REGISTERS) {
            return Outcome.SAME;
        }
        if (c.stream().anyMatch(leaf -> leaf.kind() == Leaf.Kind.OTHER)) {
            return Outcome.UNKNOWN;
        }
        Function<List<Leaf>, Object> feature =
                switch (target.arch()) {
                    case I386 -> _ -> size;
                    case X86_64 ->
                        target.os().isWindows() || size > TWO_REGISTERS ? _ -> size : this::floatingEightbytes;
                    case ARM64, ARM64_32, ARMV7, PPC64LE -> RecordRegisters::homogeneousFloatSize;
                    case RISCV64, S390X, OTHER32LE, OTHER32BE, OTHER64LE, OTHER64BE ->
                        size > TWO_REGISTERS ? _ -> size : RecordRegisters::valuesIfAnyFloats;
                };
        return feature.apply(java).equals(feature.apply(c)) ? Outcome.SAME : Outcome.DIFFERENT;
    }

    /** System V puts eight bytes in a floating-point register if they hold no integer. */
    private List<Boolean> floatingEightbytes(List<Leaf> leaves) {
        return LongStream.iterate(0, start -> start < size, start -> start + Long.BYTES)
                .mapToObj(start -> leaves.stream()
                        .filter(leaf -> leaf.offset() < start + Long.BYTES && start < leaf.end())
                        .allMatch(leaf -> leaf.kind() == Leaf.Kind.FLOATING))
                .toList();
    }

    /** The size of the one floating-point type that all members have; 0 if there is none. */
    private static long homogeneousFloatSize(List<Leaf> leaves) {
        List<Long> sizes = leaves.stream()
                .map(leaf -> leaf.kind() == Leaf.Kind.FLOATING ? leaf.size() : 0)
                .distinct()
                .toList();
        return sizes.size() == 1 ? sizes.getFirst() : 0;
    }

    private static List<Leaf> valuesIfAnyFloats(List<Leaf> leaves) {
        return leaves.stream().noneMatch(leaf -> leaf.kind() == Leaf.Kind.FLOATING)
                ? List.of()
                : leaves.stream()
                        .flatMap(leaf -> LongStream.range(0, leaf.count())
                                .mapToObj(i -> new Leaf(leaf.offset() + i * leaf.size(), leaf.size(), 1, leaf.kind())))
                        .toList();
    }
}
