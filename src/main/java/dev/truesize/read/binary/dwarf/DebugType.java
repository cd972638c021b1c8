package dev.truesize.read.binary.dwarf;

import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.Tag;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A type behind its typedefs and qualifiers. Unlike the model's types, a pointer knows what it points to. Records are equal
 * if they have one name and size, whichever unit describes them.
 */
public final class DebugType {
    private static final int FLOATING = 4;

    private final DebugCode code;
    final Entry entry;

    /** The typedef nearest to the type, which is the name of a record that has no tag. */
    final @Nullable Entry typedef;

    private @Nullable List<Member> members;

    /** A data member, or a base, which has no name. */
    public record Member(String name, long offset, DebugType type) {}

    DebugType(DebugCode code, Entry entry, @Nullable Entry typedef) {
        this.code = code;
        this.entry = entry;
        this.typedef = typedef;
    }

    public DebugCode code() {
        return code;
    }

    /** False for a record that is only declared. */
    public boolean isRecord() {
        return Tag.isRecord(entry.tag) && !entry.isDeclaration() && size() > 0;
    }

    public boolean isPointer() {
        return entry.tag == Tag.POINTER || entry.tag == Tag.REFERENCE || entry.tag == Tag.RVALUE_REFERENCE;
    }

    public boolean isVoidPointer() {
        return isPointer() && target().isEmpty();
    }

    public boolean isNumber() {
        return entry.tag == Tag.BASE || entry.tag == Tag.ENUMERATION;
    }

    public boolean isInteger() {
        return isNumber() && entry.number(Attribute.ENCODING, 0) != FLOATING;
    }

    /** 0 if it is not known. */
    public long size() {
        if (entry.tag == Tag.ARRAY) {
            return LeafTypes.lengths(entry).stream()
                    .reduce(target().map(DebugType::size).orElse(0L), (size, length) -> size * Math.max(0, length));
        }
        return entry.number(Attribute.BYTE_SIZE, isPointer() ? entry.index.unit.widths.address() : 0);
    }

    /** With its namespaces and template arguments, and without a keyword. */
    public String name() {
        String own = code.names.qualified(entry);
        return own.isEmpty() && typedef != null ? code.names.qualified(typedef) : own;
    }

    /** What a pointer points to, or an array holds. Empty for {@code void}. */
    public Optional<DebugType> target() {
        return isPointer() || entry.tag == Tag.ARRAY ? code.typeOf(entry) : Optional.empty();
    }

    public Optional<DebugType> firstTemplateArgument() {
        return entry.children().stream()
                .filter(child -> child.tag == Tag.TEMPLATE_TYPE)
                .findFirst()
                .flatMap(code::typeOf);
    }

    /** Those at a fixed offset, which virtual bases are not. */
    public List<Member> members() {
        if (members == null) {
            members =
                    !isRecord()
                            ? List.of()
                            : entry.children().stream()
                                    .filter(child -> (child.tag == Tag.MEMBER || child.tag == Tag.INHERITANCE)
                                            && !child.isDeclaration()
                                            && !child.is(Attribute.VIRTUALITY))
                                    .flatMap(child -> code
                                            .typeOf(child)
                                            .map(type -> new Member(child.name(), offsetOf(child), type))
                                            .stream())
                                    .toList();
        }
        return members;
    }

    private static long offsetOf(Entry member) {
        return member.number(Attribute.MEMBER_LOCATION, member.number(Attribute.DATA_BIT_OFFSET, 0) / Byte.SIZE);
    }

    /** Looks in bases and anonymous members too. */
    public Optional<Member> member(String name) {
        for (Member member : members()) {
            Optional<Member> found = member.name().isEmpty()
                    ? member.type()
                            .member(name)
                            .map(inner -> new Member(name, member.offset() + inner.offset(), inner.type()))
                    : Optional.of(member).filter(_ -> member.name().equals(name));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** What a pointer at this offset points to. A union can give several answers. */
    public List<DebugType> pointeesAt(long offset) {
        if (isPointer()) {
            return offset == 0 ? target().stream().toList() : List.of();
        }
        if (entry.tag == Tag.ARRAY) {
            return target().filter(element -> element.size() > 0)
                    .map(element -> element.pointeesAt(offset % element.size()))
                    .orElse(List.of());
        }
        return members().stream()
                .filter(member -> offset >= member.offset()
                        && (offset - member.offset() < member.type().size()
                                || member.type().size() == 0))
                .flatMap(member -> member.type().pointeesAt(offset - member.offset()).stream())
                .distinct()
                .toList();
    }

    /** Where an array of no or one element starts that ends the type, or every member of a union, and may run on past it. */
    public OptionalLong flexibleOffset() {
        if (entry.tag == Tag.ARRAY) {
            return LeafTypes.lengths(entry).stream().limit(1).anyMatch(length -> length <= 1)
                    ? OptionalLong.of(0)
                    : OptionalLong.empty();
        }
        OptionalLong first = OptionalLong.empty();
        for (Member last : entry.tag == Tag.UNION || members().isEmpty()
                ? members()
                : List.of(members().getLast())) {
            OptionalLong inner = last.type().flexibleOffset();
            if (inner.isEmpty()) {
                return inner;
            }
            first = OptionalLong.of(Math.min(first.orElse(Long.MAX_VALUE), last.offset() + inner.getAsLong()));
        }
        return first.stream().filter(offset -> offset > 0).findFirst();
    }

    public boolean hasVtable() {
        return entry.has(Attribute.CONTAINING_TYPE);
    }

    /** Whether an object of this type starts with one of the other, as a member or a base. */
    public boolean startsWith(DebugType other) {
        return equals(other)
                || members().stream()
                        .anyMatch(
                                member -> member.offset() == 0 && member.type().startsWith(other));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DebugType type
                && size() == type.size()
                && name().equals(type.name())
                && entry.line() == type.entry.line()
                && target().equals(type.target());
    }

    @Override
    public int hashCode() {
        return name().hashCode();
    }
}
