package dev.truesize;

import static java.lang.foreign.ValueLayout.ADDRESS;

import dev.truesize.check.finding.Check;
import dev.truesize.check.request.Pair;
import dev.truesize.check.struct.LayoutComparison;
import dev.truesize.ffm.FfmLayouts;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.layout.Layouts;
import dev.truesize.malloc.Allocators;
import dev.truesize.model.InputException;
import dev.truesize.model.NamedRecord;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** A struct or union as it lies in memory on one target. Instances are immutable. */
public final class NativeLayout {
    private final Abi abi;
    private final Target target;
    private final NamedRecord record;
    private final GroupLayout layout;
    private final Map<String, Long> bitOffsets = new LinkedHashMap<>();

    NativeLayout(NamedRecord record, Abi abi) {
        Layouts layouts = new Layouts(abi);
        this.abi = abi;
        this.target = abi.target();
        this.record = record;
        this.layout = new FfmLayouts(layouts).of(record);
        layouts.namedMembers(layouts.of(record))
                .forEach(member -> bitOffsets.put(member.field().label(), member.bitOffset()));
    }

    /**
     * {@return the FFM layout, with every hole as padding} Bit-fields that share bytes are one array of bytes, and so
     * is a type that Java lacks. On a 32-bit target a pointer is an {@code int}.
     */
    public GroupLayout memoryLayout() {
        return layout;
    }

    /** {@return {@code sizeof}} */
    public long byteSize() {
        return layout.byteSize();
    }

    /** {@return {@code _Alignof}} */
    public long byteAlignment() {
        return layout.byteAlignment();
    }

    /**
     * {@return where a member starts, in bits}
     *
     * @param member its name
     * @throws IllegalArgumentException if there is no such member
     */
    public long bitOffset(String member) {
        return Optional.ofNullable(bitOffsets.get(member))
                .orElseThrow(() -> InputException.unknown("member", member, bitOffsets.keySet()));
    }

    /** {@return the smallest block that the target's usual allocator gives for one record; empty on Windows} */
    public OptionalLong blockSize() {
        return Allocators.defaultFor(target).stream()
                .mapToLong(allocator -> allocator.blockSize(byteSize()))
                .findFirst();
    }

    /**
     * {@return the smallest block that an allocator gives for one record}
     *
     * @param allocator a profile, such as {@code "xzone"} or {@code "jemalloc"}
     * @throws IllegalArgumentException if there is no such profile
     */
    public long blockSize(String allocator) {
        return Allocators.named(allocator, target).blockSize(byteSize());
    }

    @Override
    public String toString() {
        return record.name() + " on " + target + ": " + layout;
    }

    Check check(MemoryLayout java) {
        JavaLayout plain = JavaLayout.of(java);
        if (plain.holdsAddress() && target.pointerSize() != ADDRESS.byteSize()) {
            return Check.notChecked(
                    target,
                    "the layout",
                    record.name(),
                    "it depends on the host: ValueLayout.ADDRESS has another size on the target");
        }
        return LayoutComparison.compare(plain, record, new Layouts(abi), Pair.of("the layout#", record.name()))
                .withSource("the layout");
    }
}
