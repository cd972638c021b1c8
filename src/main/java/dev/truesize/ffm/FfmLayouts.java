package dev.truesize.ffm;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.truesize.layout.Layouts;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CType;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.target.Shape;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.UnionLayout;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the {@code MemoryLayout} of a C type for one target, with every hole as explicit padding.
 *
 * <p>FFM has no bit-fields, so each run of them becomes a byte array named after its members. Types that have no Java
 * carrier, such as {@code long double}, are byte arrays too.
 */
public final class FfmLayouts {
    private static final long UNCAPPED = Long.MAX_VALUE;

    private final Layouts layouts;
    private final IdentityHashMap<RecordType, Map<Long, GroupLayout>> known = new IdentityHashMap<>();

    public FfmLayouts(Layouts layouts) {
        this.layouts = layouts;
    }

    public GroupLayout of(NamedRecord declared) {
        String name = declared.record().tag() == null || declared.role() == NamedRecord.Role.REALIGNED_TYPEDEF
                ? declared.name()
                : declared.record().tag();
        return ((GroupLayout) of(declared.type())).withName(name);
    }

    public MemoryLayout of(CType type) {
        return of(type, UNCAPPED);
    }

    /** The JDK never lets a group be less aligned than a member, so packing has to reach all the way down. */
    private MemoryLayout of(CType type, long cap) {
        Shape shape = layouts.shapeOf(type);
        long align = Math.min(shape.align(), cap);
        MemoryLayout layout =
                switch (type) {
                    case Scalar scalar -> carrier(shape.size(), scalar.kind());
                    case CType.BitInt _ -> carrier(shape.size(), Scalar.Kind.SIGNED);
                    case CType.Pointer _ ->
                        shape.size() == ADDRESS.byteSize() ? ADDRESS : carrier(shape.size(), Scalar.Kind.UNSIGNED);
                    case CType.Alias alias -> of(alias.target(), align);
                    case CType.EnumType enumeration -> of(enumeration.underlying(), align);
                    case CType.Atomic atomic -> padded(of(atomic.value(), align), shape.size());
                    case CType.ArrayOf array -> padded(sequence(array.length(), array.element(), align), shape.size());
                    case CType.Complex complex -> sequence(2, complex.part(), align);
                    case CType.Vector vector ->
                        vector.element() == Scalar.BOOL
                                ? bytes(shape.size())
                                : padded(sequence(vector.lanes(), vector.element(), align), shape.size());
                    case CType.MemberPointer _, CType.Opaque _ -> bytes(shape.size());
                    case RecordType bare when bare.isBareClass() -> bytes(shape.size());
                    case RecordType record -> group(record, align);
                };
        layout = layout instanceof ValueLayout value && layouts.target().isBigEndian()
                ? value.withOrder(ByteOrder.BIG_ENDIAN)
                : layout;
        return layout.byteAlignment() == align ? layout : layout.withByteAlignment(align);
    }

    private GroupLayout group(RecordType record, long align) {
        Map<Long, GroupLayout> byAlignment = known.computeIfAbsent(record, _ -> new HashMap<>());
        GroupLayout group = byAlignment.get(align);
        if (group == null) {
            RecordLayout layout = layouts.of(record);
            group = (record.isUnion() ? union(layout, align) : struct(layout, align)).withByteAlignment(align);
            byAlignment.put(align, group);
        }
        return group;
    }

    private StructLayout struct(RecordLayout layout, long align) {
        List<MemoryLayout> members = new ArrayList<>();
        long end = 0;
        for (Slot slot : Slot.of(layout)) {
            pad(members, slot.byteOffset() - end);
            MemoryLayout member = member(slot, align);
            members.add(member);
            end = slot.byteOffset() + member.byteSize();
        }
        pad(members, layout.size() - end);
        return MemoryLayout.structLayout(members.toArray(MemoryLayout[]::new));
    }

    private UnionLayout union(RecordLayout layout, long align) {
        List<MemoryLayout> members = new ArrayList<>();
        Slot.of(layout).forEach(slot -> members.add(member(slot, align)));
        if (members.stream().allMatch(member -> member.byteSize() < layout.size())) {
            pad(members, layout.size());
        }
        return MemoryLayout.unionLayout(members.toArray(MemoryLayout[]::new));
    }

    private MemoryLayout member(Slot slot, long cap) {
        MemoryLayout member = slot.holdsBitFields()
                ? bytes(slot.byteSize())
                : of(
                        slot.first().field().type(),
                        // Under ms_struct GCC can leave a member short of its alignment.
                        Math.min(cap, Long.lowestOneBit(slot.first().alignment().bytes() | slot.byteOffset())));
        String name = slot.name();
        return name == null ? member : member.withName(name);
    }

    /** An element cannot be more aligned than its stride allows, though Microsoft's empty records are. */
    private SequenceLayout sequence(long count, CType element, long cap) {
        long stride = layouts.shapeOf(element).size();
        return MemoryLayout.sequenceLayout(
                count, of(element, stride == 0 ? cap : Math.min(cap, Long.lowestOneBit(stride))));
    }

    private static MemoryLayout carrier(long size, Scalar.Kind kind) {
        if (kind == Scalar.Kind.FLOATING && (size == 4 || size == 8)) {
            return size == 4 ? JAVA_FLOAT : JAVA_DOUBLE;
        }
        return switch (Math.toIntExact(size)) {
            case 1 -> kind == Scalar.Kind.BOOLEAN ? JAVA_BOOLEAN : JAVA_BYTE;
            case 2 -> JAVA_SHORT;
            case 4 -> JAVA_INT;
            case 8 -> JAVA_LONG;
            default -> bytes(size);
        };
    }

    private static MemoryLayout padded(MemoryLayout value, long size) {
        return value.byteSize() == size
                ? value
                : MemoryLayout.structLayout(value, MemoryLayout.paddingLayout(size - value.byteSize()));
    }

    private static void pad(List<MemoryLayout> members, long bytes) {
        if (bytes > 0) {
            members.add(MemoryLayout.paddingLayout(bytes));
        }
    }

    private static SequenceLayout bytes(long count) {
        return MemoryLayout.sequenceLayout(count, JAVA_BYTE);
    }
}
