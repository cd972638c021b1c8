package dev.truesize.read.jvm.style;

import static dev.truesize.read.jvm.style.Reflection.ask;
import static dev.truesize.read.jvm.style.Reflection.get;
import static dev.truesize.read.jvm.style.Reflection.number;
import static java.util.Objects.requireNonNull;

import dev.truesize.ffm.JavaLayout;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Has the JNR on the user's class path lay out a {@code Struct}, a {@code Union} or a {@code StructLayout}. */
record JnrStructReader(Reflection jnr) {
    private static final String STRUCT = "jnr.ffi.Struct";
    private static final String STRUCT_LAYOUT = "jnr.ffi.StructLayout";

    /** A member at its offset from the start of the outermost struct, which is how JNR counts. */
    private record Placed(long offset, JavaLayout layout) {}

    JavaLayout struct(String className) throws ReflectiveOperationException {
        return struct(jnr.type(className));
    }

    JavaLayout struct(Class<?> type) throws ReflectiveOperationException {
        Object runtime = new JnrTypes(jnr).runtime();
        Object[] arguments = Reflection.constructor(type, runtime).isPresent() ? new Object[] {runtime} : new Object[0];
        if (Modifier.isAbstract(type.getModifiers())
                || Reflection.constructor(type, arguments).isEmpty()) {
            throw new Unreadable("it has no constructor that takes a Runtime or nothing");
        }
        return padded(group(Reflection.create(type, arguments)).layout(), Long.MAX_VALUE);
    }

    private Placed group(Object struct) throws ReflectiveOperationException {
        boolean isLayout = jnr.is(STRUCT_LAYOUT, struct.getClass());
        boolean isUnion = jnr.is("jnr.ffi.Union", struct.getClass());
        Object info = isLayout ? struct : requireNonNull(get(struct, "__info"));
        long start = number(ask(info, isLayout ? "offset" : "getOffset"));
        long size = number(ask(info, "size"));
        List<Placed> members = members(struct);
        return new Placed(
                start,
                new JavaLayout(
                        isUnion ? JavaLayout.Kind.UNION : JavaLayout.Kind.STRUCT,
                        null,
                        size,
                        number(ask(info, isLayout ? "alignment" : "getMinimumAlignment")),
                        "",
                        false,
                        1,
                        isUnion
                                ? members.stream()
                                        .map(member -> inUnion(member, start))
                                        .toList()
                                : inSequence(members, start, start + size)));
    }

    private List<Placed> members(Object struct) throws ReflectiveOperationException {
        List<Placed> members = new ArrayList<>();
        for (Field field : Reflection.hierarchy(struct.getClass())
                .takeWhile(type -> !type.getPackageName().equals("jnr.ffi"))
                .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList()) {
            field.setAccessible(true);
            Object value = field.get(struct);
            if (value != null) {
                member(value, struct)
                        .ifPresent(one -> members.add(
                                new Placed(one.offset(), one.layout().withName(field.getName()))));
            }
        }
        members.sort(Comparator.comparingLong(Placed::offset));
        return members;
    }

    /** JNR puts an array after the earlier members even in a union. */
    private static JavaLayout inUnion(Placed member, long start) {
        long gap = member.offset() - start;
        JavaLayout layout = member.layout();
        return gap == 0
                ? layout
                : new JavaLayout(
                        JavaLayout.Kind.STRUCT,
                        null,
                        gap + layout.size(),
                        layout.align(),
                        "",
                        false,
                        1,
                        List.of(JavaLayout.padding(gap), layout));
    }

    /** Padding stands for the bytes of members that no field holds. */
    private static List<JavaLayout> inSequence(List<Placed> members, long start, long limit) {
        List<JavaLayout> sequence = new ArrayList<>();
        long end = start;
        for (int i = 0; i < members.size(); i++) {
            Placed member = members.get(i);
            if (member.offset() < end) {
                throw new Unreadable("its member " + member.layout().name() + " overlaps another");
            }
            if (member.offset() > end) {
                sequence.add(JavaLayout.padding(member.offset() - end));
            }
            long next = i + 1 < members.size() ? members.get(i + 1).offset() : limit;
            sequence.add(padded(member.layout(), next - member.offset()));
            end = member.offset() + sequence.getLast().size();
        }
        return sequence;
    }

    /** JNR leaves the tail padding out of a struct's size, and adds it in {@code arrayOf}. It is counted where there is room for it. */
    private static JavaLayout padded(JavaLayout layout, long room) {
        long size = Math.ceilDiv(layout.size(), layout.align()) * layout.align();
        return !layout.isGroup() || size > room
                ? layout
                : new JavaLayout(layout.kind(), layout.name(), size, layout.align(), "", false, 1, layout.members());
    }

    /** Empty for padding, and for a field that is no member of {@code struct}. */
    @SuppressWarnings("ReferenceEquality")
    private Optional<Placed> member(Object value, Object struct) throws ReflectiveOperationException {
        Class<?> type = value.getClass();
        if (value instanceof Object[] elements) {
            return array(elements, struct);
        }
        if (jnr.is(STRUCT, type) || jnr.is(STRUCT_LAYOUT, type)) {
            Object enclosing = get(jnr.is(STRUCT, type) ? requireNonNull(get(value, "__info")) : value, "enclosing");
            return enclosing == struct ? Optional.of(group(value)) : Optional.empty();
        }
        boolean isMember = jnr.is(STRUCT + "$Member", type) || jnr.is(STRUCT_LAYOUT + "$Field", type);
        return !isMember || type.getSimpleName().equals("Padding")
                ? Optional.empty()
                : Optional.of(new Placed(number(ask(value, "offset")), scalar(value)));
    }

    private Optional<Placed> array(Object[] elements, Object struct) throws ReflectiveOperationException {
        Optional<Placed> first =
                elements.length == 0 || elements[0] == null ? Optional.empty() : member(elements[0], struct);
        if (first.isEmpty()) {
            return first;
        }
        JavaLayout element = padded(first.get().layout(), Long.MAX_VALUE);
        Placed last = member(elements[elements.length - 1], struct).orElseThrow();
        if (last.offset() != first.get().offset() + (elements.length - 1) * element.size()) {
            throw new Unreadable("the elements of one of its arrays are not evenly spaced");
        }
        return Optional.of(new Placed(first.get().offset(), Carriers.array(element, elements.length)));
    }

    /** Only a number keeps its type. JNR's other members are known by their classes. */
    private JavaLayout scalar(Object member) throws ReflectiveOperationException {
        for (Class<?> type : Reflection.hierarchy(member.getClass())
                .filter(one -> one.getPackageName().equals("jnr.ffi"))
                .toList()) {
            JavaLayout layout =
                    switch (type.getSimpleName()) {
                        case "NumberField" ->
                            new JnrTypes(jnr).layoutOf(ask(requireNonNull(get(member, "type")), "getNativeType"));
                        case "Boolean" -> Carriers.number("boolean", Byte.BYTES);
                        case "BOOL16" -> Carriers.number("short", Short.BYTES);
                        case "WBOOL" -> Carriers.number("int", Integer.BYTES);
                        case "UTFString" ->
                            Carriers.array(Carriers.number("byte", Byte.BYTES), number(get(member, "length")));
                        case "UTFStringRef", "Function" -> Carriers.pointer();
                        default -> null;
                    };
            if (layout != null) {
                return layout;
            }
        }
        throw new Unreadable(
                "the size of its member of type " + member.getClass().getSimpleName() + " is not known");
    }
}
