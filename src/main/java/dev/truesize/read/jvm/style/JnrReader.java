package dev.truesize.read.jvm.style;

import static dev.truesize.read.jvm.style.Reflection.ask;
import static dev.truesize.read.jvm.style.Reflection.invoke;
import static dev.truesize.read.jvm.style.Reflection.number;

import dev.truesize.binding.JavaSignature;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.read.jvm.sandbox.Substitutes;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks the JNR-FFI on the user's class path which native types its interfaces pass, after their annotations and mappers. */
record JnrReader(Reflection jnr, JnrStructReader structs) {
    private static final String PROVIDER = "jnr.ffi.provider.jffi.";
    private static final String STRUCT = "jnr.ffi.Struct";

    /** {@code options} are those that the library is loaded with. */
    List<LoadedBindings.Call> library(String className, Map<?, ?> options) throws ReflectiveOperationException {
        Class<?> library = jnr.type(className);
        Object mapper = typeMapper(option(options, "TypeMapper"));
        boolean isStdcall = isStdcall(library)
                || String.valueOf(option(options, "CallingConvention")).equals("STDCALL");
        List<LoadedBindings.Call> calls = new ArrayList<>();
        for (Method method : Arrays.stream(library.getMethods())
                .sorted(Comparator.comparing(Method::toString))
                .toList()) {
            if (Modifier.isAbstract(method.getModifiers()) && !jnr.is("jnr.ffi.Runtime", method.getReturnType())) {
                calls.add(call(method, mapper, option(options, "FunctionMapper"), isStdcall || isStdcall(method)));
            }
        }
        return calls;
    }

    LoadedBindings.Call callback(String className) throws ReflectiveOperationException {
        return new LoadedBindings.Call(
                className, List.of(), upcall(delegateOf(jnr.type(className)).orElseThrow(), typeMapper(null)), null);
    }

    private LoadedBindings.Call call(
            Method method, Object typeMapper, @Nullable Object functionMapper, boolean isStdcall) {
        String source = method.getDeclaringClass().getName() + "#" + method.getName();
        try {
            return jnr.is("jnr.ffi.Variable", method.getReturnType())
                    ? LoadedBindings.Call.unread(source, "it binds a global variable")
                    : new LoadedBindings.Call(
                            source, symbols(method, functionMapper), downcall(method, typeMapper, isStdcall), null);
        } catch (Unreadable e) {
            return LoadedBindings.Call.unread(source, e.reason());
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            return LoadedBindings.Call.unread(
                    source, "JNR cannot call it, unless by a mapper that was not found: " + Substitutes.describe(e));
        }
    }

    /** A mapper may ask whether the library has a symbol, so it is heard with both answers. */
    private List<String> symbols(Method method, @Nullable Object functionMapper) throws ReflectiveOperationException {
        if (functionMapper == null) {
            return List.of(method.getName());
        }
        List<String> symbols = new ArrayList<>();
        for (boolean isPresent : List.of(true, false)) {
            Object context = Proxy.newProxyInstance(
                    jnr.loader(),
                    new Class<?>[] {jnr.type("jnr.ffi.mapper.FunctionMapper$Context")},
                    (_, question, _) -> switch (question.getName()) {
                        case "isSymbolPresent" -> isPresent;
                        case "getAnnotations" -> List.of(method.getAnnotations());
                        default -> null;
                    });
            symbols.add(ask(functionMapper, "mapFunctionName", method.getName(), context)
                    .toString());
        }
        return symbols.stream().distinct().toList();
    }

    private JavaSignature downcall(Method method, Object mapper, boolean isStdcall)
            throws ReflectiveOperationException {
        Class<?> invokers = jnr.type(PROVIDER + "InvokerUtil");
        Object runtime = new JnrTypes(jnr).runtime();
        Object[] parameters = (Object[]) ask(invokers, "getParameterTypes", runtime, mapper, method);
        int fixed = parameters.length - (method.isVarArgs() ? 1 : 0);
        List<JavaSignature.Argument> arguments = new ArrayList<>();
        for (int i = 0; i < fixed; i++) {
            Optional<Method> delegate = delegateOf(method.getParameterTypes()[i]);
            arguments.add(argument(parameters[i], delegate.isPresent() ? upcall(delegate.get(), mapper) : null));
        }
        Optional<Annotation> variadic = annotation(method, "Variadic");
        Integer firstVariadic = method.isVarArgs() ? Integer.valueOf(fixed) : null;
        if (firstVariadic == null && variadic.isPresent()) {
            firstVariadic = (Integer)
                    variadic.get().annotationType().getMethod("fixedCount").invoke(variadic.get());
        }
        return new JavaSignature(result(method, mapper), arguments, firstVariadic, JavaSignature.Style.JNR, isStdcall);
    }

    private JavaSignature.@Nullable Argument result(Method method, Object mapper) throws ReflectiveOperationException {
        Class<?> type = method.getReturnType();
        // JNR's converters for these two generate code, which takes its native library.
        if (jnr.is(STRUCT, type) || delegateOf(type).isPresent()) {
            return new JavaSignature.Argument(Carriers.pointer(), null, pointee(type, List.of()));
        }
        Object runtime = new JnrTypes(jnr).runtime();
        Object context = Reflection.create(jnr.type("jnr.ffi.mapper.MethodResultContext"), runtime, method);
        Object signatureType = ask(jnr.type("jnr.ffi.mapper.DefaultSignatureType"), "create", type, context);
        Object mapped = invoke(mapper, "getFromNativeType", signatureType, context);
        return unlessVoid(ask(
                jnr.type(PROVIDER + "InvokerUtil"),
                "getResultType",
                runtime,
                type,
                ask(context, "getAnnotations"),
                mapped,
                context));
    }

    private JavaSignature upcall(Method delegate, Object mapper) throws ReflectiveOperationException {
        Class<?> closures = jnr.type(PROVIDER + "ClosureUtil");
        Object runtime = new JnrTypes(jnr).runtime();
        List<JavaSignature.Argument> arguments = new ArrayList<>();
        for (int i = 0; i < delegate.getParameterCount(); i++) {
            Class<?> type = delegate.getParameterTypes()[i];
            arguments.add(
                    jnr.is(STRUCT, type) || delegateOf(type).isPresent()
                            ? new JavaSignature.Argument(Carriers.pointer(), null, pointee(type, List.of()))
                            : argument(ask(closures, "getParameterType", runtime, delegate, i, mapper), null));
        }
        Object convention = invoke(jnr.type(PROVIDER + "InvokerUtil"), "getNativeCallingConvention", delegate);
        return new JavaSignature(
                unlessVoid(ask(closures, "getResultType", runtime, delegate, mapper)),
                arguments,
                null,
                JavaSignature.Style.JNR,
                String.valueOf(convention).equals("STDCALL"));
    }

    private JavaSignature.@Nullable Argument unlessVoid(Object sigType) throws ReflectiveOperationException {
        Class<?> declared = (Class<?>) ask(sigType, "getDeclaredType");
        return declared == void.class || declared == Void.class ? null : argument(sigType, null);
    }

    /** {@code sigType} is JNR's account of a parameter or a result. */
    private JavaSignature.Argument argument(Object sigType, @Nullable JavaSignature callback)
            throws ReflectiveOperationException {
        Object nativeType = ask(sigType, "getNativeType");
        JavaLayout layout = new JnrTypes(jnr).layoutOf(nativeType);
        Class<?> declared = (Class<?>) ask(sigType, "getDeclaredType");
        return new JavaSignature.Argument(
                declared == boolean.class || declared == Boolean.class
                        ? Carriers.number("boolean", layout.size())
                        : layout,
                callback,
                layout.kind() == JavaLayout.Kind.POINTER ? pointee(declared, ask(sigType, "annotations")) : null,
                JnrTypes.isUnsigned(nativeType) || declared == boolean.class || declared == Boolean.class);
    }

    /** Null for plain bytes, and for a pointer that does not say what it points to. */
    private @Nullable JavaLayout pointee(Class<?> type, Object annotations) throws ReflectiveOperationException {
        if (jnr.is(STRUCT, type)) {
            try {
                return structs.struct(type).withName(type.getName());
            } catch (Unreadable _) {
                // Such a class has no one layout, and is listed by itself.
                return null;
            }
        }
        if (jnr.is("jnr.ffi.byref.ByReference", type)) {
            return referenced(type);
        }
        if (CharSequence.class.isAssignableFrom(type)) {
            boolean isEncoded = ((Collection<?>) annotations)
                    .stream()
                            .anyMatch(one -> ((Annotation) one)
                                    .annotationType()
                                    .getSimpleName()
                                    .equals("Encoding"));
            return isEncoded ? null : Carriers.elementsOf(type, Carriers.number("byte", Byte.BYTES));
        }
        Class<?> element = type.isArray() ? type.getComponentType() : Carriers.ELEMENTS.get(type);
        if (element == null || element == byte.class || element == Byte.class || jnr.is(STRUCT, element)) {
            return null;
        }
        return Carriers.elementsOf(type, elementOf(type, element, annotations));
    }

    /** JNR converts an array of longs to C's {@code long}, or to the type that an annotation names. It passes others as they are. */
    private JavaLayout elementOf(Class<?> container, Class<?> element, Object annotations)
            throws ReflectiveOperationException {
        Class<?> primitive = jnr.is("jnr.ffi.NativeLong", element)
                ? long.class
                : MethodType.methodType(element).unwrap().returnType();
        if (!primitive.isPrimitive()) {
            return Carriers.pointer();
        }
        long size = primitive == long.class && container.isArray()
                ? number(ask(
                        ask(
                                jnr.type(PROVIDER + "Types"),
                                "getType",
                                new JnrTypes(jnr).runtime(),
                                primitive,
                                annotations),
                        "size"))
                : Carriers.sizeInJvm(primitive);
        return Carriers.number(primitive.getName(), size);
    }

    private @Nullable JavaLayout referenced(Class<?> reference) throws ReflectiveOperationException {
        if (Modifier.isAbstract(reference.getModifiers())
                || Reflection.constructor(reference).isEmpty()) {
            return null;
        }
        Object instance = Reflection.create(reference);
        long size = number(ask(instance, "nativeSize", new JnrTypes(jnr).runtime()));
        JavaLayout value =
                switch (invoke(instance, "getValue")) {
                    case Float _ -> Carriers.number("float", size);
                    case Double _ -> Carriers.number("double", size);
                    case Number _ -> Carriers.number(size == Long.BYTES ? "long" : "int", size);
                    case null, default ->
                        jnr.is("jnr.ffi.byref.PointerByReference", reference) ? Carriers.pointer() : null;
                };
        return value == null ? null : value.withName(reference.getSimpleName());
    }

    /** The user's mapper, then JNR's own conversions, then those that annotated methods declare. */
    private Object typeMapper(@Nullable Object users) throws ReflectiveOperationException {
        Object none = Reflection.create(jnr.type("jnr.ffi.provider.NullTypeMapper"));
        Object closures =
                Reflection.create(jnr.type(PROVIDER + "NativeClosureManager"), new JnrTypes(jnr).runtime(), none);
        return Reflection.create(
                jnr.type("jnr.ffi.mapper.CompositeTypeMapper"),
                List.of(
                        Objects.requireNonNullElse(users, none),
                        Reflection.create(jnr.type(PROVIDER + "InvokerTypeMapper"), closures, null, false),
                        Reflection.create(jnr.type(PROVIDER + "AnnotationTypeMapper"))));
    }

    private static @Nullable Object option(Map<?, ?> options, String name) {
        return options.entrySet().stream()
                .filter(option -> option.getKey().toString().equals(name))
                .findFirst()
                .map(Map.Entry::getValue)
                .orElse(null);
    }

    private static Optional<Method> delegateOf(Class<?> type) {
        return Arrays.stream(type.getMethods())
                .filter(method -> annotation(method, "Delegate").isPresent())
                .findFirst();
    }

    private static boolean isStdcall(AnnotatedElement element) {
        return annotation(element, "StdCall").isPresent();
    }

    private static Optional<Annotation> annotation(AnnotatedElement element, String simpleName) {
        return Arrays.stream(element.getAnnotations())
                .filter(one -> one.annotationType().getName().equals("jnr.ffi.annotations." + simpleName))
                .findFirst();
    }
}
