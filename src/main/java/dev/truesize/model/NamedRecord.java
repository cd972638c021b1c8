package dev.truesize.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * A record together with a way to name it in C.
 *
 * @param name {@code struct x}, {@code union x}, or a typedef's name
 * @param typeExpression C that names the type at the end of its file; empty if nothing does
 * @param type the record, or the typedef that names it, whose alignment may differ
 * @param aliases other typedefs of the same record
 * @param listed whether reports show it by name. One that is not listed is still verified
 */
public record NamedRecord(
        String name,
        String typeExpression,
        CType type,
        List<String> aliases,
        Location location,
        Role role,
        boolean listed,
        Caveats caveats) {
    public NamedRecord {
        aliases = List.copyOf(aliases);
    }

    /** One with no caveats. */
    public NamedRecord(
            String name,
            String typeExpression,
            CType type,
            List<String> aliases,
            Location location,
            Role role,
            boolean listed) {
        this(name, typeExpression, type, aliases, location, role, listed, Caveats.NONE);
    }

    /** How a record comes by its name. */
    public enum Role {
        /** From its tag, or else from its first typedef or variable. */
        DEFINITION,
        /** It is the tagless type of another record's member. */
        MEMBER_TYPE,
        /** From a further typedef with an alignment of its own, which makes it a type of its own. */
        REALIGNED_TYPEDEF,
        /** It is defined inside a function, so no C outside that can name it. */
        LOCAL,
        /** It is the one member of this record, and no record itself: a number, a pointer, an array or an enum. */
        VALUE,
        /** It is a C++ type that is more than plain data. */
        CLASS,
        /** From a binary's debug information, which records neither packing nor most alignments. */
        DEBUG_INFO;

        /** Whether the record's tag alone can stand for a type of this role. */
        public boolean hasOwnTag() {
            return this != REALIGNED_TYPEDEF && this != MEMBER_TYPE;
        }

        /** The first release read only these two roles, so its recordings have no figures for any other. */
        public boolean isInEveryRecording() {
            return this == DEFINITION || this == MEMBER_TYPE;
        }
    }

    /** A listed record with no other name. */
    public static NamedRecord of(String name, CType type, Location location) {
        return new NamedRecord(name, name, type, List.of(), location, Role.DEFINITION, true);
    }

    public RecordType record() {
        return (RecordType) type.unaliased();
    }

    /** Every name that a user might call it by. {@link RecordIndex} decides between records that share one. */
    public List<String> names() {
        List<String> names = new ArrayList<>(List.of(name));
        if (record().tag() != null && role != Role.REALIGNED_TYPEDEF) {
            names.add(record().tag());
        }
        names.addAll(aliases);
        if (record().tag() != null && record().tag().contains("::") && role.hasOwnTag()) {
            names.add(CppNames.unqualified(record().tag()));
        }
        return names;
    }

    /** Whether it is a C++ type that no initialiser with members' names can build, and no {@code MemoryLayout} describes. */
    public boolean isClass() {
        return role == Role.CLASS
                ? !record().isBareClass()
                : record().cpp() != null && holdsClass(record(), Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static boolean holdsClass(RecordType record, Set<RecordType> seen) {
        return !record.asClass().isPlain()
                || (seen.add(record)
                        && record.fields().stream()
                                .anyMatch(field -> field.type().innermost() instanceof RecordType inner
                                        ? (field.sharesAddress() && !inner.isBareClass()) || holdsClass(inner, seen)
                                        : field.type().innermost() instanceof CType.MemberPointer));
    }

    /** Debug information gives an alignment only where the source asked for one. */
    public boolean hasInferredAlignment() {
        return role == Role.DEBUG_INFO && record().attributes().aligned() == CType.NATURAL;
    }

    public NamedRecord withName(String other) {
        return new NamedRecord(other, typeExpression, type, aliases, location, role, listed, caveats);
    }

    public NamedRecord withType(CType other) {
        return new NamedRecord(name, typeExpression, other, aliases, location, role, listed, caveats);
    }

    public NamedRecord withRole(Role other) {
        return new NamedRecord(name, typeExpression, type, aliases, location, other, listed, caveats);
    }

    public NamedRecord withCaveats(Caveats others) {
        return new NamedRecord(name, typeExpression, type, aliases, location, role, listed, others);
    }

    public NamedRecord withAliases(List<String> others) {
        return new NamedRecord(name, typeExpression, type, others, location, role, listed, caveats);
    }
}
