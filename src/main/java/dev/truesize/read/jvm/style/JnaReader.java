package dev.truesize.read.jvm.style;

import static dev.truesize.read.jvm.style.Reflection.get;
import static dev.truesize.read.jvm.style.Reflection.invoke;
import static dev.truesize.read.jvm.style.Reflection.number;
import static java.util.Objects.requireNonNull;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.JavaSignature;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.read.jvm.sandbox.Substitutes;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the JNA on the user's class path for its layouts and its types. */
final class JnaReader {
    private static final String STRUCTURE = "com.sun.jna.Structure";

    private static final String NATIVE_MAPPED = "com.sun.jna.NativeMapped";
    private static final String ALT_CALLING_CONVENTION = "com.sun.jna.AltCallingConvention";
    private static final String BY_REFERENCE = "com.sun.jna.ptr.ByReference";

    /** No memory is behind any address here. */
    private static final long ANY_ADDRESS = 1 << 16;

    private final Reflection jna;

    JnaReader(Reflection jna) {
        this.jna = jna;
    }

    JavaLayout structure(String className) throws ReflectiveOperationException {
        return layoutOf(instance(jna.type(className)));
    }

    /** The methods that an interface inherits are called with its options too. */
    List<LoadedBindings.Call> library(String className) throws ReflectiveOperationException {
        Class<?> library = Class.forName(className, true, jna.loader());
        List<LoadedBindings.Call> calls = new ArrayList<>();
        for (Method method : Arrays.stream(library.getMethods())
                .sorted(Comparator.comparing(Method::toString))
                .toList()) {
            Class<?> declaring = method.getDeclaringClass();
            if (Modifier.isAbstract(method.getModifiers())
                    && (declaring.equals(library)
                            || !jna.is("com.sun.jna.Library", declaring)
                            || !hasInstance(declaring))) {
                calls.add(call(method, library));
            }
        }
        return calls;
    }

    LoadedBindings.Call directlyMapped(String className, JavaClass.Member member) throws ReflectiveOperationException {
        Class<?> owner = Class.forName(className, true, jna.loader());
        return call(
                owner.getDeclaredMethod(
                        member.name(),
                        MethodType.fromMethodDescriptorString(member.descriptor(), jna.loader())
                                .parameterArray()),
                owner);
    }

    LoadedBindings.Call callback(String className) throws ReflectiveOperationException {
        return new LoadedBindings.Call(className, List.of(), callbackOf(jna.type(className)), null);
    }

    private LoadedBindings.Call call(Method method, Class<?> library) {
        String source = method.getDeclaringClass().getName() + "#" + method.getName();
        try {
            Map<?, ?> options = options(library);
            Object mapper = options.get("function-mapper");
            // Every symbol is found here, so the name that a mapper would fall back on has to be tried too.
            Object mapped = mapper == null
                    ? method.getName()
                    : invoke(
                            mapper,
                            "getFunctionName",
                            invoke(jna.type("com.sun.jna.NativeLibrary"), "getInstance", "c"),
                            method);
            return new LoadedBindings.Call(
                    source,
                    Stream.of(String.valueOf(mapped), method.getName())
                            .distinct()
                            .toList(),
                    signature(method, library, false),
                    null);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            return LoadedBindings.Call.unread(source, "JNA cannot call it: " + Substitutes.describe(e));
        }
    }

    private JavaSignature callbackOf(Class<?> callback) throws ReflectiveOperationException {
        return signature(
                (Method) requireNonNull(
                        invoke(jna.type("com.sun.jna.CallbackReference"), "getCallbackMethod", callback)),
                callback,
                true);
    }

    private JavaSignature signature(Method method, Class<?> owner, boolean isCallback)
            throws ReflectiveOperationException {
        Object mapper = options(owner).get("type-mapper");
        Class<?>[] parameters = method.getParameterTypes();
        int fixed = parameters.length - (method.isVarArgs() && !isCallback ? 1 : 0);
        List<JavaSignature.Argument> arguments = new ArrayList<>();
        for (Class<?> parameter : Arrays.asList(parameters).subList(0, fixed)) {
            boolean hasSignature = !isCallback
                    && parameter.isInterface()
                    && jna.is("com.sun.jna.Callback", parameter)
                    && parameter.getMethods().length > 0;
            arguments.add(
                    parameter == Object.class
                            ? JavaSignature.Argument.UNKNOWN
                            : passed(
                                    parameter,
                                    nativeType(parameter, mapper, !isCallback),
                                    hasSignature ? callbackOf(parameter) : null));
        }
        Class<?> result = method.getReturnType();
        return new JavaSignature(
                result == void.class || result == Void.class
                        ? null
                        : passed(result, nativeType(result, mapper, isCallback), null),
                arguments,
                fixed < parameters.length ? fixed : null,
                Modifier.isNative(method.getModifiers()) ? JavaSignature.Style.JNA_DIRECT : JavaSignature.Style.JNA,
                isStdcall(owner, isCallback));
    }

    /** A callback's marker interface wins over the option, and the option over a library's marker. Direct mapping has only the option. */
    private boolean isStdcall(Class<?> owner, boolean isCallback) throws ReflectiveOperationException {
        boolean isMarked = owner.isInterface() && jna.is(ALT_CALLING_CONVENTION, owner);
        Object option = options(owner).get("calling-convention");
        return (option == null || (isCallback && isMarked))
                ? isMarked
                : option.equals(jna.type("com.sun.jna.Function")
                        .getField("ALT_CONVENTION")
                        .get(null));
    }

    /** {@code type} is what JNA converts the {@code declared} one to. */
    private JavaSignature.Argument passed(Class<?> declared, Class<?> type, @Nullable JavaSignature callback)
            throws ReflectiveOperationException {
        if (jna.is(STRUCTURE + "$ByValue", type)) {
            return new JavaSignature.Argument(layoutOf(instance(type)), null, null);
        }
        JavaLayout pointee;
        try {
            // JNA's own mapper calls an array of strings a WString.
            pointee = pointee(jna.is(BY_REFERENCE, declared) || declared == String[].class ? declared : type);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError _) {
            // Such a class has no one layout, as when its constructor takes a length.
            pointee = null;
        }
        return new JavaSignature.Argument(value(type), callback, pointee);
    }

    /** Null for plain bytes, and for a pointer that does not say what it points to. */
    private @Nullable JavaLayout pointee(Class<?> type) throws ReflectiveOperationException {
        if (jna.is(STRUCTURE, type)) {
            Class<?> withFields = type;
            while (Arrays.stream(withFields.getDeclaredFields())
                    .allMatch(field -> Modifier.isStatic(field.getModifiers()))) {
                withFields = withFields.getSuperclass();
            }
            return layoutOf(instance(type)).withName(withFields.getName());
        }
        if (jna.is(BY_REFERENCE, type)) {
            Class<?> held = nativeType(type.getMethod("getValue").getReturnType());
            boolean isOneValue =
                    MethodType.methodType(held).unwrap().returnType().isPrimitive()
                            || jna.is("com.sun.jna.Pointer", held);
            return isOneValue ? value(held).withName(type.getSimpleName()) : null;
        }
        Class<?> element = jna.is("com.sun.jna.WString", type)
                ? char.class
                : type.isArray() ? nativeType(type.getComponentType()) : Carriers.ELEMENTS.get(type);
        if (element == null || (element == byte.class && type != String.class)) {
            return null;
        }
        if (type == char[].class || type == boolean[].class) {
            // JNA converts a single char or boolean, but hands over an array as the JVM stores it.
            return Carriers.elementsOf(
                    type, JavaLayout.of(type == char[].class ? ValueLayout.JAVA_CHAR : ValueLayout.JAVA_BOOLEAN));
        }
        JavaLayout one = jna.is(STRUCTURE, element) && !jna.is(STRUCTURE + "$ByReference", element)
                ? requireNonNull(pointee(element))
                : value(element);
        return Carriers.elementsOf(type, one);
    }

    /** The type that JNA passes or stores in place of this one, where no type mapper applies. */
    private Class<?> nativeType(Class<?> type) throws ReflectiveOperationException {
        return converted(
                type,
                jna.is(NATIVE_MAPPED, type)
                        ? invoke(jna.type("com.sun.jna.NativeMappedConverter"), "getInstance", type)
                        : null);
    }

    private Class<?> nativeType(Class<?> type, @Nullable Object mapper, boolean toNative)
            throws ReflectiveOperationException {
        return mapper == null || jna.is(NATIVE_MAPPED, type)
                ? nativeType(type)
                : converted(type, invoke(mapper, toNative ? "getToNativeConverter" : "getFromNativeConverter", type));
    }

    private Class<?> converted(Class<?> type, @Nullable Object converter) throws ReflectiveOperationException {
        return converter != null && invoke(converter, "nativeType") instanceof Class<?> converted ? converted : type;
    }

    private JavaLayout layoutOf(Object structure) throws ReflectiveOperationException {
        long size = number(invoke(structure, "size"));
        boolean isUnion = jna.is("com.sun.jna.Union", structure.getClass());
        List<JavaLayout> members = new ArrayList<>();
        long end = 0;
        for (Object field : ((Map<?, ?>) requireNonNull(invoke(structure, "fields"))).values()) {
            long offset = number(get(field, "offset"));
            if (!isUnion && offset > end) {
                members.add(JavaLayout.padding(offset - end));
            }
            java.lang.reflect.Field declared = (java.lang.reflect.Field) requireNonNull(get(field, "field"));
            declared.setAccessible(true);
            Class<?> type = converted(declared.getType(), get(field, "writeConverter"));
            JavaLayout member = stored(
                    type,
                    type.isInstance(declared.get(structure)) ? declared.get(structure) : null,
                    number(get(field, "size")));
            members.add(member.withName(declared.getName()));
            end = offset + member.size();
        }
        return new JavaLayout(
                isUnion ? JavaLayout.Kind.UNION : JavaLayout.Kind.STRUCT,
                null,
                size,
                number(invoke(structure, "getStructAlignment")),
                "",
                false,
                1,
                members);
    }

    /** A field of {@code size} bytes. */
    private JavaLayout stored(Class<?> type, @Nullable Object value, long size) throws ReflectiveOperationException {
        if (type.isArray() && value != null) {
            int length = Array.getLength(value);
            JavaLayout element = stored(nativeType(type.getComponentType()), Array.get(value, 0), size / length);
            return new JavaLayout(
                    JavaLayout.Kind.SEQUENCE, null, size, element.align(), "", false, length, List.of(element));
        }
        if (jna.is(STRUCTURE, type) && !jna.is(STRUCTURE + "$ByReference", type)) {
            return layoutOf(value != null ? value : instance(type));
        }
        return value(type);
    }

    /** Whatever is not a number is passed by its address. */
    private JavaLayout value(Class<?> type) throws ReflectiveOperationException {
        Class<?> primitive = MethodType.methodType(type).unwrap().returnType();
        return primitive.isPrimitive()
                ? Carriers.number(
                        primitive.getName(), number(invoke(jna.type("com.sun.jna.Native"), "getNativeSize", primitive)))
                : Carriers.pointer();
    }

    private Object instance(Class<?> structure) throws ReflectiveOperationException {
        if (Reflection.constructor(structure).isPresent()) {
            return Reflection.create(structure);
        }
        // A structure that only C allocates often has just the constructor that takes its address.
        Object address = Reflection.create(jna.type("com.sun.jna.Pointer"), ANY_ADDRESS);
        if (Reflection.constructor(structure, address).isEmpty()) {
            throw new IllegalArgumentException(
                    structure.getSimpleName() + " has no constructor that takes nothing, or only a Pointer");
        }
        return Reflection.create(structure, address);
    }

    private Map<?, ?> options(Class<?> type) throws ReflectiveOperationException {
        return invoke(jna.type("com.sun.jna.Native"), "getLibraryOptions", type) instanceof Map<?, ?> options
                ? options
                : Map.of();
    }

    /** A library that loads itself is read in its own turn, with its own options. */
    private static boolean hasInstance(Class<?> library) {
        return Arrays.stream(library.getDeclaredFields())
                .anyMatch(field -> field.getType().equals(library));
    }
}
