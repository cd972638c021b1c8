package dev.truesize.read.jvm.sandbox;

import java.lang.classfile.MethodModel;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Answers for the native methods of JNA, JNR and LWJGL themselves, as their own libraries would on the target. Their Java code
 * then lays out structures by its own rules. No memory is behind an address: it reads as zero, and forgets what is written.
 */
public final class LibraryNatives {
    private static final AtomicLong NEXT_ADDRESS = new AtomicLong(1 << 20);

    private static final Map<Class<?>, Map<?, ?>> OPTIONS = new ConcurrentHashMap<>();

    private LibraryNatives() {}

    /** Whether a method's body is replaced by a call of {@link #answer}. */
    static boolean replaces(String className, MethodModel method) {
        String name = method.methodName().stringValue();
        boolean isNative = method.flags().has(AccessFlag.NATIVE);
        return switch (className) {
            case "com.sun.jna.Native" ->
                isNative
                        || name.equals("loadNativeDispatchLibrary")
                        || name.equals("isCompatibleVersion")
                        || (name.equals("register")
                                && method.methodType().equalsString("(Ljava/lang/Class;Lcom/sun/jna/NativeLibrary;)V"));
            case "com.sun.jna.Structure" -> name.equals("getTypeInfo");
            case "com.sun.jna.NativeLibrary" -> name.equals("getLinuxLdPaths") || name.equals("findLibraryPath");
            case "jnr.ffi.provider.jffi.NativeRuntime$TypeDelegate" -> name.equals("size") || name.equals("alignment");
            case "jnr.ffi.provider.jffi.NativeLibraryLoader" -> name.equals("loadLibrary");
            case "jnr.ffi.provider.jffi.NativeClosureManager" -> name.equals("getClosureFactory");
            case "org.lwjgl.system.Library" -> name.equals("loadSystem");
            case "org.lwjgl.system.MemoryAccessJNI" -> isNative;
            default -> false;
        };
    }

    /** The options with which a class was handed to JNA or JNR; empty if it has not been. */
    public static Optional<Map<?, ?>> optionsOf(Class<?> library) {
        return Optional.ofNullable(OPTIONS.get(library));
    }

    /** JNA's {@code Library.Handler} calls this as it is made for an interface. */
    public static void noteOptions(Class<?> library, Map<?, ?> options) {
        OPTIONS.put(library, options);
    }

    /** A static method's receiver is its class. A null result stands for zero too. */
    public static @Nullable Object answer(Object receiver, String method, Object[] arguments)
            throws ReflectiveOperationException {
        ReaderRequest.Platform platform = Substitutes.platform();
        return switch (method) {
            case "getPointerSize" -> platform.pointerSize();
            // The order of JNA's TYPE_ constants: void *, long, wchar_t, size_t, bool, long double.
            case "sizeof" ->
                List.of(
                                platform.pointerSize(),
                                platform.longSize(),
                                platform.wideCharSize(),
                                platform.pointerSize(),
                                1,
                                16)
                        .get((Integer) arguments[0]);
            case "isCompatibleVersion" -> 1;
            case "getLinuxLdPaths" -> new ArrayList<String>();
            case "findLibraryPath" -> arguments[0];
            case "malloc", "open", "findSymbol", "createNativeCallback" -> NEXT_ADDRESS.addAndGet(1 << 16);
            case "getStringBytes" -> new byte[0];
            case "getWideString" -> "";
            case "register" -> registerWithJna((Class<?>) receiver, (Class<?>) arguments[0], arguments[1]);
            case "size" -> jnrSize(receiver);
            case "alignment" -> Math.min(jnrSize(receiver), platform.longLongAlign());
            case "loadLibrary" -> loadWithJnr((Class<?>) arguments[0], (Map<?, ?>) arguments[3]);
            default -> {
                if (method.startsWith("invoke")) {
                    throw Substitutes.refusal();
                }
                yield null;
            }
        };
    }

    private static @Nullable Object registerWithJna(Class<?> jna, Class<?> mapped, Object library)
            throws ReflectiveOperationException {
        Map<?, ?> options =
                (Map<?, ?>) library.getClass().getMethod("getOptions").invoke(library);
        OPTIONS.put(mapped, options);
        Method remember = jna.getDeclaredMethod("cacheOptions", Class.class, Map.class, Object.class);
        remember.setAccessible(true);
        return remember.invoke(null, mapped, options, null);
    }

    private static int jnrSize(Object type) throws ReflectiveOperationException {
        Method nativeType = type.getClass().getMethod("getNativeType");
        nativeType.setAccessible(true);
        return switch (((Enum<?>) nativeType.invoke(type)).name()) {
            case "VOID", "SCHAR", "UCHAR" -> Byte.BYTES;
            case "SSHORT", "USHORT" -> Short.BYTES;
            case "SINT", "UINT", "FLOAT" -> Integer.BYTES;
            case "SLONGLONG", "ULONGLONG", "DOUBLE" -> Long.BYTES;
            case "SLONG", "ULONG" -> Substitutes.platform().longSize();
            case "ADDRESS" -> Substitutes.platform().pointerSize();
            case String other -> throw new IllegalArgumentException("JNR's type " + other + " has no known size");
        };
    }

    /** A library that refuses every call, but tells its runtime. */
    private static Object loadWithJnr(Class<?> library, Map<?, ?> options) throws ReflectiveOperationException {
        OPTIONS.put(library, options);
        ClassLoader loader = library.getClassLoader();
        Object runtime = loader.loadClass("jnr.ffi.Runtime")
                .getMethod("getSystemRuntime")
                .invoke(null);
        return Proxy.newProxyInstance(
                loader,
                new Class<?>[] {library, loader.loadClass("jnr.ffi.provider.LoadedLibrary")},
                (_, method, _) -> {
                    if (!method.getName().equals("getRuntime")) {
                        throw Substitutes.refusal();
                    }
                    return runtime;
                });
    }

    public static long asNumber(@Nullable Object answer) {
        return answer instanceof Number number ? number.longValue() : 0;
    }
}
