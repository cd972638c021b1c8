package dev.truesize.model;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A member of a record, or an instance variable.
 *
 * @param name null for an unnamed bit-field or an anonymous member
 * @param typeName the type as the source spells it
 * @param aligned the strictest {@code aligned} or {@code _Alignas} on the member, or {@link CType#NATURAL}
 * @param sharesAddress whether it is a class under C++'s {@code [[no_unique_address]]}, so that others may use its padding
 * @param isVolatile whether its type, or that of its elements, is {@code volatile}
 * @param canonical null unless the files were read to be compared
 */
public record Field(
        @Nullable String name,
        CType type,
        String typeName,
        OptionalInt bitWidth,
        boolean packed,
        long aligned,
        boolean sharesAddress,
        boolean isVolatile,
        @Nullable CanonicalType canonical) {
    public static final String FILLER_LABEL = "(unnamed)";

    /** An ordinary member with no attributes. */
    public static Field of(@Nullable String name, CType type) {
        return of(name, type, CSyntax.spell(type));
    }

    /** An ordinary member whose type the source spells like this. */
    public static Field of(@Nullable String name, CType type, String typeName) {
        return new Field(name, type, typeName, OptionalInt.empty(), false, CType.NATURAL, false, false, null);
    }

    public Field withName(String other) {
        return new Field(other, type, typeName, bitWidth, packed, aligned, sharesAddress, isVolatile, canonical);
    }

    public Field withBitWidth(int width) {
        return new Field(
                name, type, typeName, OptionalInt.of(width), packed, aligned, sharesAddress, isVolatile, canonical);
    }

    public Field withAttributes(boolean isPacked, long alignment) {
        return new Field(name, type, typeName, bitWidth, isPacked, alignment, sharesAddress, isVolatile, canonical);
    }

    public Field withType(CType other) {
        return withType(other, CSyntax.spell(other));
    }

    public Field withType(CType other, String spelling) {
        return new Field(name, other, spelling, bitWidth, packed, aligned, sharesAddress, isVolatile, canonical);
    }

    /** Whether {@code sizeof} tells how much room it takes. */
    public boolean hasSize() {
        return !sharesAddress && !isFlexibleArray() && type.unaliased() != CType.Pointer.REFERENCE;
    }

    public Field withSharedAddress(boolean shares) {
        return new Field(name, type, typeName, bitWidth, packed, aligned, shares, isVolatile, canonical);
    }

    public Field withVolatile(boolean qualified) {
        return new Field(name, type, typeName, bitWidth, packed, aligned, sharesAddress, qualified, canonical);
    }

    public Field withCanonical(@Nullable CanonicalType other) {
        return new Field(name, type, typeName, bitWidth, packed, aligned, sharesAddress, isVolatile, other);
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
