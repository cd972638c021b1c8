package dev.truesize.ffm;

import static java.util.stream.Collectors.joining;

import java.lang.foreign.AddressLayout;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.UnionLayout;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code MemoryLayout} as plain data, which can leave the JVM that built it.
 *
 * @param carrier the Java type of a value, such as {@code int}; empty for anything else
 * @param reversed whether its bytes are in the order that the machine does not use
 * @param count the length of a sequence, whose one member is its element; otherwise 1
 */
public record JavaLayout(
        Kind kind,
        @Nullable String name,
        long size,
        long align,
        String carrier,
        boolean reversed,
        long count,
        List<JavaLayout> members) {
    public JavaLayout {
        members = List.copyOf(members);
    }

    /** What a layout is made of. */
    public enum Kind {
        STRUCT,
        UNION,
        SEQUENCE,
        PADDING,
        INTEGER,
        FLOATING,
        POINTER
    }

    /** A member of a group, at its offset in bytes. */
    public record Member(JavaLayout layout, long offset) {}

    public static JavaLayout of(MemoryLayout layout) {
        String name = layout.name().orElse(null);
        long size = layout.byteSize();
        long align = layout.byteAlignment();
        return switch (layout) {
            case GroupLayout group ->
                new JavaLayout(
                        group instanceof UnionLayout ? Kind.UNION : Kind.STRUCT,
                        name,
                        size,
                        align,
                        "",
                        false,
                        1,
                        group.memberLayouts().stream().map(JavaLayout::of).toList());
            case SequenceLayout sequence ->
                new JavaLayout(
                        Kind.SEQUENCE,
                        name,
                        size,
                        align,
                        "",
                        false,
                        sequence.elementCount(),
                        List.of(of(sequence.elementLayout())));
            case PaddingLayout _ -> new JavaLayout(Kind.PADDING, name, size, align, "", false, 1, List.of());
            case ValueLayout value -> {
                Kind kind = value instanceof AddressLayout
                        ? Kind.POINTER
                        : value.carrier() == float.class || value.carrier() == double.class
                                ? Kind.FLOATING
                                : Kind.INTEGER;
                yield new JavaLayout(
                        kind,
                        name,
                        size,
                        align,
                        kind == Kind.POINTER ? "address" : value.carrier().getName(),
                        size > 1 && !value.order().equals(ByteOrder.nativeOrder()),
                        1,
                        List.of());
            }
        };
    }

    public static JavaLayout padding(long size) {
        return new JavaLayout(Kind.PADDING, null, size, 1, "", false, 1, List.of());
    }

    public JavaLayout withName(String other) {
        return new JavaLayout(kind, other, size, align, carrier, reversed, count, members);
    }

    public boolean isGroup() {
        return kind == Kind.STRUCT || kind == Kind.UNION;
    }

    /** What remains once all array dimensions are gone. */
    public JavaLayout element() {
        return kind == Kind.SEQUENCE ? members.getFirst().element() : this;
    }

    /** How many of {@link #element} there are, over all dimensions. */
    public long elementCount() {
        return kind == Kind.SEQUENCE ? count * members.getFirst().elementCount() : 1;
    }

    /** The length of each dimension, outermost first. */
    public List<Long> dimensions() {
        return Stream.iterate(this, one -> one.kind == Kind.SEQUENCE, one -> one.members.getFirst())
                .map(JavaLayout::count)
                .toList();
    }

    /** A group's members, when the group starts at {@code base}. */
    public List<Member> placedAt(long base) {
        List<Member> placed = new ArrayList<>();
        long offset = base;
        for (JavaLayout member : members) {
            placed.add(new Member(member, offset));
            offset += kind == Kind.STRUCT ? member.size : 0;
        }
        return placed;
    }

    /** Whether the layout holds anything but padding. */
    public boolean holdsValue() {
        return !carrier.isEmpty() || members.stream().anyMatch(JavaLayout::holdsValue);
    }

    public boolean holdsAddress() {
        return kind == Kind.POINTER || members.stream().anyMatch(JavaLayout::holdsAddress);
    }

    /** In a word, such as {@code int} or {@code byte[32]}. */
    public String typeName() {
        return kind == Kind.SEQUENCE
                ? element().typeName()
                        + dimensions().stream()
                                .map(length -> "[" + length + "]")
                                .collect(joining())
                : carrier.isEmpty() ? kind.name().toLowerCase(Locale.ROOT) : carrier;
    }
}
