package dev.truesize.witness;

import static dev.truesize.model.Sizes.bits;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Quantity;
import dev.truesize.ffm.FfmLayouts;
import dev.truesize.ffm.Slot;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.StructLayout;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has the JDK build each record as a {@code MemoryLayout}, and reads its figures back. */
final class FfmFigures {
    /** The linker walks every element of every array, so it is only shown records up to this size. */
    private static final long MAX_LINKED_SIZE = 16 * 1024;

    private final Layouts layouts;
    private final FfmLayouts builder;
    private final boolean onHost;
    private final IdentityHashMap<RecordType, Boolean> plain = new IdentityHashMap<>();

    FfmFigures(Layouts layouts, boolean onHost) {
        this.layouts = layouts;
        this.builder = new FfmLayouts(layouts);
        this.onHost = onHost;
    }

    Figures measure(List<NamedRecord> records) {
        Figures figures = new Figures();
        Map<String, GroupLayout> linkable = new LinkedHashMap<>();
        for (NamedRecord record : records) {
            try {
                GroupLayout group = builder.of(record);
                figures.put(record.name(), Quantity.ACCEPTED, 1);
                figures.put(record.name(), Quantity.SIZE, group.byteSize());
                figures.put(record.name(), Quantity.ALIGN, group.byteAlignment());
                readMembers(record.name(), record.record(), group, 0, figures);
                if (onHost && group.byteSize() <= MAX_LINKED_SIZE && isPlain(record.type())) {
                    linkable.put(record.name(), group);
                }
            } catch (IllegalArgumentException refusal) {
                refuse(record.name(), refusal, figures);
            }
        }
        // Linking costs milliseconds, so all go in one union, and one by one only to find the culprits.
        if (!linkable.isEmpty() && linkerRefusal(linkable.values()) != null) {
            linkable.forEach((name, group) -> Optional.ofNullable(linkerRefusal(List.of(group)))
                    .ifPresent(refusal -> refuse(name, refusal, figures)));
        }
        return figures;
    }

    /** The JDK places the bytes of a run of bit-fields. It knows nothing of the bits within them. */
    private void readMembers(String type, RecordType record, GroupLayout group, long baseBits, Figures figures) {
        Iterator<Slot> slots = Slot.of(layouts.of(record)).iterator();
        // This is the sum that byteOffset makes, which would start again for each member.
        long next = baseBits;
        for (int index = 0; slots.hasNext(); index++) {
            MemoryLayout member = group.memberLayouts().get(index);
            long start = next;
            next += group instanceof StructLayout ? bits(member.byteSize()) : 0;
            if (member instanceof PaddingLayout) {
                continue;
            }
            Slot slot = slots.next();
            for (FieldLayout placed : slot.members()) {
                Field field = placed.field();
                if (field.name() != null) {
                    long withinSlot = placed.bitOffset() - bits(slot.byteOffset());
                    figures.putMember(
                            type,
                            field.name(),
                            start + withinSlot,
                            field.isBitField() ? OptionalLong.empty() : OptionalLong.of(bits(member.byteSize())));
                } else if (field.type().unaliased() instanceof RecordType anonymous) {
                    readMembers(type, anonymous, (GroupLayout) member, start, figures);
                }
            }
        }
    }

    /** The linker takes only what C would lay out unaided, made of types that Java has. */
    private boolean isPlain(CType type) {
        return switch (type) {
            case Scalar scalar -> layouts.shapeOf(scalar).size() <= Long.BYTES;
            case CType.Pointer _ -> true;
            case CType.Alias alias -> alias.aligned() == CType.NATURAL && isPlain(alias.target());
            case CType.EnumType enumeration ->
                enumeration.aligned() == CType.NATURAL && isPlain(enumeration.underlying());
            case CType.ArrayOf array -> array.length() > 0 && isPlain(array.element());
            case RecordType record -> {
                Boolean known = plain.get(record);
                if (known == null) {
                    known = record.attributes().equals(RecordType.Attributes.NONE)
                            && !record.fields().isEmpty()
                            && record.fields().stream()
                                    .allMatch(field -> !field.isBitField()
                                            && !field.packed()
                                            && field.aligned() == CType.NATURAL
                                            && isPlain(field.type()));
                    plain.put(record, known);
                }
                yield known;
            }
            default -> false;
        };
    }

    @SuppressWarnings("restricted")
    private static @Nullable IllegalArgumentException linkerRefusal(Collection<GroupLayout> groups) {
        // An array of the widest carrier makes the union's own size a multiple of any alignment.
        MemoryLayout[] members = Stream.concat(
                        groups.stream(),
                        Stream.of(MemoryLayout.sequenceLayout(MAX_LINKED_SIZE / Long.BYTES, JAVA_LONG)))
                .toArray(MemoryLayout[]::new);
        try {
            var _ = Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(MemoryLayout.unionLayout(members)));
            return null;
        } catch (IllegalArgumentException refusal) {
            return refusal;
        }
    }

    private static void refuse(String type, IllegalArgumentException refusal, Figures figures) {
        figures.put(type, Quantity.ACCEPTED, 0);
        figures.remark(Figure.of(type, Quantity.ACCEPTED), String.valueOf(refusal.getMessage()));
    }
}
