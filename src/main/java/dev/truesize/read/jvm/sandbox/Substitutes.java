package dev.truesize.read.jvm.sandbox;

import static java.util.Objects.requireNonNull;

import java.lang.constant.ClassDesc;
import java.lang.foreign.AddressLayout;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What rewritten classes call in place of the JDK's methods of the same names. A receiver is the first parameter. */
public final class Substitutes {
    private static final Map<String, Throwable> FAILURES = new ConcurrentSkipListMap<>();
    private static final Map<String, String> FIRST_FAILED_IN_PACKAGE = new ConcurrentHashMap<>();

    private static volatile ReaderRequest.@Nullable Platform platform;
    private static volatile Map<String, MemoryLayout> canonical = Map.of();
    private static volatile AddressLayout address = ValueLayout.ADDRESS;

    private Substitutes() {}

    /** From now on the JDK's answers about the platform are these. */
    public static void poseAs(ReaderRequest.Platform target) {
        // The JDK's linker must learn the real platform before the properties lie about it.
        Map<String, MemoryLayout> layouts = new HashMap<>(Linker.nativeLinker().canonicalLayouts());
        var _ = Downcalls.captureCallState();
        System.setProperty("os.name", target.osName());
        System.setProperty("os.arch", target.osArch());
        System.setProperty("sun.arch.data.model", Integer.toString(target.pointerSize() * Byte.SIZE));
        System.setProperty("sun.cpu.endian", target.bigEndian() ? "big" : "little");
        platform = target;
        address = target.pointerSize() == ValueLayout.ADDRESS.byteSize()
                ? ValueLayout.ADDRESS
                : addressOfSize(target.pointerSize());
        layouts.put("void*", address);
        layouts.put("long", target.longSize() == Long.BYTES ? ValueLayout.JAVA_LONG : ValueLayout.JAVA_INT);
        layouts.put("size_t", target.pointerSize() == Long.BYTES ? ValueLayout.JAVA_LONG : ValueLayout.JAVA_INT);
        layouts.put("wchar_t", target.wideCharSize() == Character.BYTES ? ValueLayout.JAVA_CHAR : ValueLayout.JAVA_INT);
        for (String wide : List.of("long long", "int64_t", "double")) {
            layouts.computeIfPresent(wide, (_, layout) -> layout.withByteAlignment(target.longLongAlign()));
        }
        canonical = Map.copyOf(layouts);
    }

    public static ReaderRequest.Platform platform() {
        return requireNonNull(platform);
    }

    /** The JDK's own class can have any size, but its API offers only the host's. */
    private static AddressLayout addressOfSize(long size) {
        try {
            Constructor<?> constructor = ValueLayout.ADDRESS
                    .getClass()
                    .getDeclaredConstructor(
                            ByteOrder.class, long.class, long.class, MemoryLayout.class, Optional.class);
            constructor.setAccessible(true);
            return (AddressLayout) constructor.newInstance(ByteOrder.nativeOrder(), size, size, null, Optional.empty());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this JDK has no address layout of " + size + " bytes", e);
        }
    }

    public static Optional<Throwable> failureOf(String className) {
        return Optional.ofNullable(FAILURES.get(className));
    }

    public static Map<String, String> failedInitialisers() {
        return FAILURES.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, failure -> describe(failure.getValue())));
    }

    public static String describe(Throwable failure) {
        Throwable cause = failure;
        while ((cause instanceof ExceptionInInitializerError || cause instanceof InvocationTargetException)
                && cause.getCause() != null) {
            cause = cause.getCause();
        }
        String message =
                Objects.toString(cause.getMessage(), "").lines().findFirst().orElse("");
        return cause instanceof NoClassDefFoundError || cause instanceof ClassNotFoundException
                ? message.replace('/', '.') + " is not on the class path"
                : cause.getClass().getSimpleName() + (message.isEmpty() ? "" : ": " + message);
    }

    static UnsupportedOperationException refusal() {
        return new UnsupportedOperationException("it called native code, which is not run");
    }

    /** A failed class keeps null fields, on which its neighbours fail in turn. The first failure is the one to mend. */
    public static void initialiserFailed(Throwable failure, String className) {
        String first =
                FIRST_FAILED_IN_PACKAGE.putIfAbsent(ClassDesc.of(className).packageName(), className);
        FAILURES.put(
                className,
                first != null && failure instanceof NullPointerException
                        ? new NullPointerException("after %s failed to load: %s"
                                .formatted(first, describe(FAILURES.getOrDefault(first, failure))))
                        : failure);
    }

    public static void load(String file) {}

    public static void load(Runtime runtime, String file) {}

    public static void loadLibrary(String name) {}

    public static void loadLibrary(Runtime runtime, String name) {}

    @SuppressWarnings("DoNotCallSuggester") // Only rewritten code calls it.
    public static void exit(int status) {
        throw new IllegalStateException("it called System.exit(" + status + ")");
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static void halt(Runtime runtime, int status) {
        exit(status);
    }

    public static Map<String, MemoryLayout> canonicalLayouts(Linker linker) {
        return canonical;
    }

    public static StructLayout captureStateLayout() {
        return MemoryLayout.structLayout(
                (platform().isWindows() ? Stream.of("GetLastError", "WSAGetLastError", "errno") : Stream.of("errno"))
                        .map(ValueLayout.JAVA_INT::withName)
                        .toArray(MemoryLayout[]::new));
    }

    public static AddressLayout address() {
        return address;
    }
}
