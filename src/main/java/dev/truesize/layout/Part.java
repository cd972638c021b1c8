package dev.truesize.layout;

import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a layout at any depth, seen from the start of the outermost type. Every report, baseline and comparison
 * walks a layout through {@link #parts}, so that all agree on what it holds.
 */
public sealed interface Part {
    /** The most parts that one type may have. Nesting can double their number at each level. */
    int MAX_COUNT = 200_000;

    /** How far a walk goes into members that are records. */
    enum Reach {
        /** Only into types that have no name, and so are shown nowhere else. */
        TAGLESS,
        EVERY_RECORD,
        /** Into the first element of an array of records too. */
        ARRAY_ELEMENTS
    }

    /** A record's direct parts. */
    static List<Member> of(RecordLayout layout, Layouts layouts) {
        return Member.in(layout, 0, "", layouts);
    }

    /** The parts directly inside this one; none if the walk does not reach into it. */
    List<Member> parts(Reach reach);

    /**
     * A field or an ivar.
     *
     * @param prefix the path of the part around it with a dot, such as {@code rows[0].}; empty at the top
     * @param freeBit the first bit that the parts before it left free
     * @param attributes those of the record that declares it
     */
    record Member(FieldLayout placed, String prefix, long freeBit, RecordType.Attributes attributes, Layouts layouts)
            implements Part {

        /** Members that follow one another from {@code startBit} on. */
        public static List<Member> inOrder(
                List<FieldLayout> fields,
                long startBit,
                String prefix,
                RecordType.Attributes attributes,
                Layouts layouts) {
            List<Member> members = new ArrayList<>(fields.size());
            long freeBit = startBit;
            for (FieldLayout placed : fields) {
                members.add(new Member(placed, prefix, freeBit, attributes, layouts));
                freeBit = placed.field().sharesAddress() ? freeBit : Math.max(freeBit, placed.bitEnd());
            }
            return members;
        }

        private static List<Member> in(RecordLayout layout, long startBit, String prefix, Layouts layouts) {
            List<FieldLayout> fields = startBit == 0
                    ? layout.fields()
                    : layout.fields().stream()
                            .map(placed -> placed.movedBy(startBit))
                            .toList();
            return inOrder(fields, startBit, prefix, layout.record().attributes(), layouts);
        }

        public Field field() {
            return placed.field();
        }

        /** As C reaches it from the outermost type, such as {@code frame.origin.x}. */
        public String path() {
            return prefix + field().label();
        }

        /** The layout that a walk goes into here; null if it does not. */
        public @Nullable RecordLayout inner(Reach reach) {
            RecordType record = recordInside(field(), reach);
            return record == null ? null : layouts.of(record);
        }

        @Override
        public List<Member> parts(Reach reach) {
            RecordLayout inner = inner(reach);
            if (inner == null) {
                return List.of();
            }
            String innerPrefix = field().isAnonymousMember()
                    ? prefix
                    : path() + (field().type().unaliased() instanceof CType.ArrayOf ? "[0]." : ".");
            return in(inner, placed.bitOffset(), innerPrefix, layouts);
        }

        static @Nullable RecordType recordInside(Field field, Reach reach) {
            CType type =
                    switch (reach) {
                        case TAGLESS -> field.isAnonymousMember() ? field.type().unaliased() : field.type();
                        case EVERY_RECORD -> field.type().unaliased();
                        case ARRAY_ELEMENTS -> field.type().innermost();
                    };
            return type instanceof RecordType record
                            && (reach != Reach.TAGLESS || record.tag() == null || field.isAnonymousMember())
                    ? record
                    : null;
        }
    }
}
