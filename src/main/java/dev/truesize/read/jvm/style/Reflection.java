package dev.truesize.read.jvm.style;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reaches into the JNA or JNR of the user's class path, which truesize is not compiled against. */
record Reflection(ClassLoader loader) {
    Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(name, false, loader);
    }

    boolean is(String parent, Class<?> type) throws ClassNotFoundException {
        return type(parent).isAssignableFrom(type);
    }

    /** A class and its superclasses, innermost first. */
    static Stream<Class<?>> hierarchy(Class<?> type) {
        return Stream.<Class<?>>iterate(type, one -> one != Object.class && !one.isInterface(), Class::getSuperclass);
    }

    static long number(@Nullable Object value) {
        return ((Number) requireNonNull(value)).longValue();
    }

    static @Nullable Object get(Object owner, String name) throws ReflectiveOperationException {
        Field field = hierarchy(owner.getClass())
                .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                .filter(one -> one.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new NoSuchFieldException(
                        "this version of " + owner.getClass().getName() + " has no " + name));
        field.setAccessible(true);
        return field.get(owner);
    }

    /** A class as the receiver stands for its static methods. */
    static @Nullable Object invoke(Object receiver, String name, @Nullable Object... arguments)
            throws ReflectiveOperationException {
        Class<?> type = receiver instanceof Class<?> named ? named : receiver.getClass();
        Method method = hierarchy(type)
                .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()))
                .filter(one -> one.getName().equals(name) && takes(one, arguments))
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodException("this version of " + type.getName() + " has no " + name));
        method.setAccessible(true);
        return method.invoke(receiver, arguments);
    }

    /** As {@link #invoke}, for a method that always has a result. */
    static Object ask(Object receiver, String name, @Nullable Object... arguments) throws ReflectiveOperationException {
        return requireNonNull(invoke(receiver, name, arguments));
    }

    static Optional<Constructor<?>> constructor(Class<?> type, @Nullable Object... arguments) {
        return Arrays.stream(type.getDeclaredConstructors())
                .filter(one -> takes(one, arguments))
                .findFirst();
    }

    static Object create(Class<?> type, @Nullable Object... arguments) throws ReflectiveOperationException {
        Constructor<?> constructor = constructor(type, arguments)
                .orElseThrow(() ->
                        new NoSuchMethodException("this version of " + type.getName() + " has other constructors"));
        constructor.setAccessible(true);
        return constructor.newInstance(arguments);
    }

    private static boolean takes(Executable callee, @Nullable Object... arguments) {
        MethodType boxed =
                MethodType.methodType(void.class, callee.getParameterTypes()).wrap();
        return boxed.parameterCount() == arguments.length
                && IntStream.range(0, arguments.length)
                        .allMatch(i ->
                                arguments[i] == null || boxed.parameterType(i).isInstance(arguments[i]));
    }
}
