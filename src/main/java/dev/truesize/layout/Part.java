package dev.truesize.layout;

import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CType;
import dev.truesize.model.CppNames;
import dev.truesize.model.Field;
import dev.truesize.model.HiddenMember;
import dev.truesize.model.RecordType;
import dev.truesize.model.Sizes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a layout at any depth, seen from the start of the outermost type. Every report, baseline and comparison walks a
 * layout through {@link #parts}, so that all agree on what it holds.
 */
public sealed interface Part {
    /** The most parts that one type may have. Nesting can double their number at each level. */
    int MAX_COUNT = 200_000;

    /** How far a walk goes into members that are records. */
    enum Reach {
        /** Only into types that have no name, and so are shown nowhere else. */
        TAGLESS,
        /** Into bases too. */
        EVERY_RECORD,
        /** Into the first element of an array of records too. */
        ARRAY_ELEMENTS
    }

    /** A record's direct parts: its members as declared, with its bases and hidden members where they lie among them. */
    static List<Part> of(RecordLayout layout, Layouts layouts) {
        return Parts.in(layout, true, 0, "", layouts);
    }

    long bitOffset();

    long bitSize();

    /** The first bit that the parts before it left free. */
    long freeBit();

    /** The parts directly inside this one; none if the walk does not reach into it. */
    List<Part> parts(Reach reach);

    /**
     * A field or an ivar.
     *
     * @param prefix the path of the part around it with a dot, such as {@code rows[0].}; empty at the top
     * @param attributes those of the record that declares it
     * @param afterBase the base whose data ends last before it; null if there is none
     */
    record Member(
            FieldLayout placed,
            String prefix,
            long freeBit,
            RecordType.Attributes attributes,
            @Nullable BaseLayout afterBase,
            Layouts layouts)
            implements Part {
        /** Ivars that follow one another from {@code startBit} on. */
        public static List<Member> inOrder(List<FieldLayout> fields, long startBit, Layouts layouts) {
            List<Member> members = new ArrayList<>(fields.size());
            long freeBit = startBit;
            for (FieldLayout placed : fields) {
                members.add(new Member(placed, "", freeBit, RecordType.Attributes.NONE, null, layouts));
                freeBit = Math.max(freeBit, placed.bitEnd());
            }
            return members;
        }

        public Field field() {
            return placed.field();
        }

        @Override
        public long bitOffset() {
            return placed.bitOffset();
        }

        @Override
        public long bitSize() {
            return placed.bitSize();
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
        public List<Part> parts(Reach reach) {
            RecordLayout inner = inner(reach);
            if (inner == null) {
                return List.of();
            }
            String innerPrefix = field().isAnonymousMember()
                    ? prefix
                    : path() + (field().type().unaliased() instanceof CType.ArrayOf ? "[0]." : ".");
            return Parts.in(inner, true, placed.bitOffset(), innerPrefix, layouts);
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

    /** A base class. */
    record Base(BaseLayout placed, String prefix, long freeBit, Layouts layouts) implements Part {
        @Override
        public long bitOffset() {
            return Sizes.bits(placed.offset());
        }

        @Override
        public long bitSize() {
            return Sizes.bits(placed.size());
        }

        /** What goes before the names of its members, such as {@code frame.Shape::}. */
        public String path() {
            return prefix + CppNames.unqualified(placed.name()) + "::";
        }

        @Override
        public List<Part> parts(Reach reach) {
            return reach == Reach.TAGLESS || placed.size() == 0
                    ? List.of()
                    : Parts.in(layouts.of(placed.type()), false, bitOffset(), path(), layouts);
        }
    }

    /** A table pointer, or other bytes that no declaration names. */
    record Hidden(HiddenMember placed, long freeBit) implements Part {
        @Override
        public long bitOffset() {
            return Sizes.bits(placed.offset());
        }

        @Override
        public long bitSize() {
            return Sizes.bits(placed.size());
        }

        @Override
        public List<Part> parts(Reach reach) {
            return List.of();
        }
    }
}
