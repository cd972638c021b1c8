package dev.truesize.model;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A member of a record, or an instance variable.
 *
 * @param name null for an unnamed bit-field or an anonymous member
 * @param typeName the type as the source spells it
 * @param aligned the strictest {@code aligned} or {@code _Alignas} on the member, or {@link CType#NATURAL}
 */
public record Field(
        @Nullable String name, CType type, String typeName, OptionalInt bitWidth, boolean packed, long aligned) {

    public static final String FILLER_LABEL = "(unnamed)";

    /** An ordinary member with no attributes. */
    public static Field of(@Nullable String name, CType type) {
        return new Field(name, type, CSyntax.spell(type), OptionalInt.empty(), false, CType.NATURAL);
    }

    public Field withBitWidth(int width) {
        return new Field(name, type, typeName, OptionalInt.of(width), packed, aligned);
    }

    public Field withAttributes(boolean isPacked, long alignment) {
        return new Field(name, type, typeName, bitWidth, isPacked, alignment);
    }

    public Field withType(CType other) {
        return new Field(name, other, CSyntax.spell(other), bitWidth, packed, aligned);
    }

    public Field withTypeName(String spelling) {
        return new Field(name, type, spelling, bitWidth, packed, aligned);
    }

    public boolean isBitField() {
        return bitWidth.isPresent();
    }

    /** Whether this is a nameless struct or union, whose members belong to the enclosing record. */
    public boolean isAnonymousMember() {
        return name == null && !isBitField();
    }

    /** Whether this is an unnamed bit-field, which only takes up room. */
    public boolean isFiller() {
        return name == null && isBitField();
    }

    public boolean isFlexibleArray() {
        return type.unaliased() instanceof CType.ArrayOf array && array.flexible();
    }

    /** The name, or what to call a member that has none. */
    public String label() {
        return name != null ? name : isBitField() ? FILLER_LABEL : "(anonymous)";
    }
}
