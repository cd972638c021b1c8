package dev.truesize.read.jvm;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/** What rewritten classes call in place of the JDK's methods of the same names. A receiver is the first parameter. */
public final class Substitutes {
    private static final SymbolLookup EVERY_SYMBOL = _ -> Optional.of(MemorySegment.ofAddress(1));
    private static final Map<String, Throwable> FAILURES = new ConcurrentSkipListMap<>();
    private static volatile Map<String, MemoryLayout> canonical = Map.of();
    private static volatile long addressSize;

    private Substitutes() {}

    /** Starts afresh, with these as the JDK's answers about the platform. */
    static void answerWith(Map<String, MemoryLayout> layouts, long pointerSize) {
        canonical = layouts;
        addressSize = pointerSize;
        FAILURES.clear();
    }

    static Optional<Throwable> failureOf(String className) {
        return Optional.ofNullable(FAILURES.get(className));
    }

    static List<String> troubles() {
        return FAILURES.entrySet().stream()
                .map(failure -> "the initialiser of " + failure.getKey() + " failed: " + describe(failure.getValue()))
                .toList();
    }

    static String describe(Throwable failure) {
        Throwable cause = failure instanceof ExceptionInInitializerError
                ? Objects.requireNonNullElse(failure.getCause(), failure)
                : failure;
        String message =
                Objects.toString(cause.getMessage(), "").lines().findFirst().orElse("");
        return cause instanceof NoClassDefFoundError
                ? message.replace('/', '.') + " is not on the class path"
                : cause.getClass().getSimpleName() + (message.isEmpty() ? "" : ": " + message);
    }

    public static void initialiserFailed(Throwable failure, String className) {
        FAILURES.put(className, failure);
    }

    public static void load(String file) {}

    public static void load(Runtime runtime, String file) {}

    public static void loadLibrary(String name) {}

    public static void loadLibrary(Runtime runtime, String name) {}

    @SuppressWarnings("DoNotCallSuggester") // Only rewritten code calls it.
    public static void exit(int status) {
        throw new IllegalStateException("it called System.exit(" + status + ")");
    }

    public static SymbolLookup libraryLookup(String name, Arena arena) {
        return EVERY_SYMBOL;
    }

    public static SymbolLookup libraryLookup(Path file, Arena arena) {
        return EVERY_SYMBOL;
    }

    public static SymbolLookup loaderLookup() {
        return EVERY_SYMBOL;
    }

    public static SymbolLookup defaultLookup(Linker linker) {
        return EVERY_SYMBOL;
    }

    public static Map<String, MemoryLayout> canonicalLayouts(Linker linker) {
        return canonical;
    }

    public static long addressSize() {
        return addressSize;
    }

    public static MethodHandle downcallHandle(
            Linker linker, MemorySegment address, FunctionDescriptor function, Linker.Option... options) {
        return downcallHandle(linker, function, options).bindTo(address);
    }

    /** A handle of the right type that throws. Any answer that it made up could steer a layout wrongly. */
    public static MethodHandle downcallHandle(Linker linker, FunctionDescriptor function, Linker.Option... options) {
        MethodType type = function.toMethodType();
        if (Arrays.stream(options)
                .anyMatch(option -> option.getClass().getSimpleName().equals("CaptureCallState"))) {
            type = type.insertParameterTypes(0, MemorySegment.class);
        }
        if (function.returnLayout().filter(GroupLayout.class::isInstance).isPresent()) {
            type = type.insertParameterTypes(0, SegmentAllocator.class);
        }
        MethodHandle refuse = MethodHandles.throwException(type.returnType(), UnsupportedOperationException.class)
                .bindTo(new UnsupportedOperationException("it called native code, which is not run"));
        return MethodHandles.dropArguments(
                refuse, 0, type.insertParameterTypes(0, MemorySegment.class).parameterList());
    }
}
