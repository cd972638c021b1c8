package dev.truesize.read.jvm.style;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.read.jvm.sandbox.StaticMembers;
import dev.truesize.read.jvm.sandbox.Substitutes;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Reads numbers and booleans, boxed or not, and the values of enums. */
record ConstantReader(ClassLoader loader, Harvest harvest) {
    private static final Set<Class<?>> INTEGERS = Set.of(byte.class, short.class, int.class, long.class);
    private static final Set<String> VALUE_NAMES = Set.of("value", "val", "code", "nativeValue", "intValue");

    void read(JavaClass owner, JavaClass.Member member) throws Throwable {
        if (member.constant() != null) {
            harvest.add(LoadedBindings.Constant.of(owner, member, member.constant(), null));
            return;
        }
        Object held = new StaticMembers(loader).read(owner.name(), member);
        Object value = held instanceof Enum<?> constant ? valueOf(constant) : held;
        Number number =
                switch (value) {
                    case null -> null;
                    case Boolean truth -> truth ? 1 : 0;
                    case Character character -> (int) character;
                    case Float _, Double _ -> (Number) value;
                    default -> ((Number) value).longValue();
                };
        // A field of a primitive type that a failed initialiser did not reach is still zero.
        boolean mayBeUnset = member.descriptor().length() == 1
                && Substitutes.failureOf(owner.name()).isPresent();
        if (value == null || number == null || (mayBeUnset && number.doubleValue() == 0)) {
            harvest.unset(owner, member);
        } else {
            harvest.add(LoadedBindings.Constant.of(
                    owner.sourceOf(member),
                    value.getClass().describeConstable().orElseThrow(),
                    number.toString(),
                    null));
        }
    }

    /** The one integer that an enum keeps for each constant; of several, the one that is named as a value. */
    private static Object valueOf(Enum<?> constant) throws IllegalAccessException {
        List<Field> integers = Arrays.stream(constant.getDeclaringClass().getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers())
                        && INTEGERS.contains(
                                MethodType.methodType(field.getType()).unwrap().returnType()))
                .toList();
        List<Field> values = integers.size() == 1
                ? integers
                : integers.stream()
                        .filter(field -> VALUE_NAMES.contains(field.getName()))
                        .toList();
        if (values.size() != 1) {
            throw new Unreadable("its enum keeps several numbers, and no one of them is named value or code");
        }
        values.getFirst().setAccessible(true);
        return values.getFirst().get(constant);
    }
}
