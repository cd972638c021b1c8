package dev.truesize.read.jvm;

import java.lang.classfile.MethodModel;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Answers for the native methods of JNA and LWJGL themselves, as their own libraries would on the target. Their Java code
 * then lays out structures by its own rules. No memory is behind an address: it reads as zero, and forgets what is written.
 */
public final class LibraryNatives {
    private static final AtomicLong NEXT_ADDRESS = new AtomicLong(1 << 20);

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
            case "org.lwjgl.system.Library" -> name.equals("loadSystem");
            case "org.lwjgl.system.MemoryAccessJNI" -> isNative;
            default -> false;
        };
    }

    /** Null stands for zero too. */
    public static @Nullable Object answer(Class<?> owner, String method, Object[] arguments)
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
            case "register" -> {
                Method remember = owner.getDeclaredMethod("cacheOptions", Class.class, Map.class, Object.class);
                remember.setAccessible(true);
                yield remember.invoke(
                        null,
                        arguments[0],
                        arguments[1].getClass().getMethod("getOptions").invoke(arguments[1]),
                        null);
            }
            default -> {
                if (method.startsWith("invoke")) {
                    throw Substitutes.refusal();
                }
                yield null;
            }
        };
    }

    public static long asNumber(@Nullable Object answer) {
        return answer instanceof Number number ? number.longValue() : 0;
    }
}
