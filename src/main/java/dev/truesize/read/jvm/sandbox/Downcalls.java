package dev.truesize.read.jvm.sandbox;

import dev.truesize.read.jvm.code.MemberRef;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.Linker;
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
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What rewritten classes call in place of the JDK's linker. It finds every symbol, and notes each handle that is made. */
public final class Downcalls {
    /** A symbol may be a variable that is read at once. */
    private static final long SYMBOL_SIZE = 64;

    private static final Map<Long, String> SYMBOLS = new ConcurrentHashMap<>();
    private static final Map<Linker.Option, Integer> VARIADIC = new ConcurrentHashMap<>();
    private static final Queue<Made> MADE = new ConcurrentLinkedQueue<>();
    static final SymbolLookup EVERY_SYMBOL = name -> {
        long address = Arena.global().allocate(SYMBOL_SIZE, Long.BYTES).address();
        SYMBOLS.put(address, name);
        return Optional.of(MemorySegment.ofAddress(address));
    };

    /**
     * One downcall handle, or one upcall stub.
     *
     * @param handle null for an upcall
     * @param callers the user's methods that were running, innermost first
     */
    public record Made(
            @Nullable MethodHandle handle,
            @Nullable String symbol,
            FunctionDescriptor function,
            @Nullable Integer firstVariadic,
            List<Caller> callers) {}

    /** A method, and the index in its code of the call that it was making. */
    public record Caller(MemberRef method, int index) {}

    private Downcalls() {}

    /** What was made since the last call of this method. */
    public static List<Made> takeMade() {
        return Stream.generate(MADE::poll).takeWhile(Objects::nonNull).toList();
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

    public static Linker.Option firstVariadicArg(int index) {
        Linker.Option option = Linker.Option.firstVariadicArg(index);
        VARIADIC.put(option, index);
        return option;
    }

    /** Every host has {@code errno}, and only Windows has the others. */
    public static Linker.Option captureCallState(String... names) {
        return Linker.Option.captureCallState("errno");
    }

    public static MemorySegment upcallStub(
            Linker linker, MethodHandle target, FunctionDescriptor function, Arena arena, Linker.Option... options) {
        MADE.add(new Made(null, null, function, null, callers()));
        return Arena.global().allocate(1);
    }

    public static MethodHandle downcallHandle(
            Linker linker, MemorySegment address, FunctionDescriptor function, Linker.Option... options) {
        return note(refusing(function, options), SYMBOLS.get(address.address()), function, options);
    }

    public static MethodHandle downcallHandle(Linker linker, FunctionDescriptor function, Linker.Option... options) {
        return note(
                MethodHandles.dropArguments(refusing(function, options), 0, MemorySegment.class),
                null,
                function,
                options);
    }

    /** A handle of the right type that throws. Any answer that it made up could steer a layout wrongly. */
    private static MethodHandle refusing(FunctionDescriptor function, Linker.Option... options) {
        MethodType type = function.toMethodType();
        if (Arrays.asList(options).contains(captureCallState())) {
            type = type.insertParameterTypes(0, MemorySegment.class);
        }
        if (function.returnLayout().filter(GroupLayout.class::isInstance).isPresent()) {
            type = type.insertParameterTypes(0, SegmentAllocator.class);
        }
        MethodHandle refuse = MethodHandles.throwException(type.returnType(), UnsupportedOperationException.class)
                .bindTo(Substitutes.refusal());
        return MethodHandles.dropArguments(refuse, 0, type.parameterList());
    }

    private static MethodHandle note(
            MethodHandle handle, @Nullable String symbol, FunctionDescriptor function, Linker.Option... options) {
        MADE.add(new Made(
                handle,
                symbol,
                function,
                Arrays.stream(options)
                        .map(VARIADIC::get)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                callers()));
        return handle;
    }

    private static List<Caller> callers() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(all -> all.filter(frame -> frame.getDeclaringClass().getClassLoader() instanceof DisarmingLoader)
                        .map(frame -> new Caller(
                                new MemberRef(frame.getClassName(), frame.getMethodName(), frame.getDescriptor()),
                                frame.getByteCodeIndex()))
                        .toList());
    }
}
