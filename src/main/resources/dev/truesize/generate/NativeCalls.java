import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;

/**
 * Links calls. A Java signature holds the values of every platform, so a C long is a Java long even where it has 4 bytes,
 * and each handle is adapted to that.
 */
@SuppressWarnings("restricted")
final class NativeCalls {
    private static final String UNSIGNED = "unsigned ";

    private NativeCalls() {}

    /** Each library is a short name such as z, or a file's name or path. What is already loaded is searched after them. */
    static SymbolLookup lookup(String... libraries) {
        SymbolLookup lookup = SymbolLookup.loaderLookup().or(Linker.nativeLinker().defaultLookup());
        for (String name : List.of(libraries).reversed()) {
            String file = name.contains(".") || name.contains("/") ? name : System.mapLibraryName(name);
            lookup = SymbolLookup.libraryLookup(file, Arena.global()).or(lookup);
        }
        return lookup;
    }

    /** A null descriptor stands for a function that this platform lacks. */
    static MethodHandle downcall(
            SymbolLookup lookup, String symbol, FunctionDescriptor function, MethodType type, Linker.Option... options) {
        if (function == null) {
            MethodHandle fail = MethodHandles.throwException(type.returnType(), UnsupportedOperationException.class)
                    .bindTo(absent(symbol));
            return MethodHandles.dropArguments(fail, 0, type.parameterList());
        }
        MethodHandle handle = Linker.nativeLinker().downcallHandle(lookup.findOrThrow(symbol), function, options);
        MethodHandle[] filters = function.argumentLayouts().stream().map(NativeCalls::zeroExtender).toArray(MethodHandle[]::new);
        int first = handle.type().parameterCount() - filters.length;
        return MethodHandles.explicitCastArguments(MethodHandles.filterArguments(handle, first, filters), type);
    }

    /** Java would extend the sign of a narrow unsigned value where C relies on zeros, so it goes as a wider one. */
    static ValueLayout unsigned(ValueLayout wide, int bits) {
        return wide.withName(UNSIGNED + bits);
    }

    /** Null unless the layout is from {@link #unsigned}. */
    private static MethodHandle zeroExtender(MemoryLayout layout) {
        if (!(layout instanceof ValueLayout value) || !value.name().orElse("").startsWith(UNSIGNED)) {
            return null;
        }
        long mask = (1L << Integer.parseInt(value.name().orElseThrow().substring(UNSIGNED.length()))) - 1;
        try {
            MethodHandle and = MethodHandles.lookup()
                    .findStatic(NativeCalls.class, "and", MethodType.methodType(long.class, long.class, long.class));
            return MethodHandles.explicitCastArguments(
                    MethodHandles.insertArguments(and, 1, mask), MethodType.methodType(value.carrier(), value.carrier()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static long and(long value, long mask) {
        return value & mask;
    }

    static MethodHandle variadic(
            SymbolLookup lookup, String symbol, FunctionDescriptor fixed, MethodType type, MemoryLayout... more) {
        MethodType whole = type.appendParameterTypes(FunctionDescriptor.ofVoid(more).toMethodType().parameterList());
        return fixed == null
                ? downcall(lookup, symbol, null, whole)
                : downcall(lookup, symbol, fixed.appendArgumentLayouts(more), whole,
                        Linker.Option.firstVariadicArg(fixed.argumentLayouts().size()));
    }

    /** As C promotes them: small integers to int, and float to double. */
    static MemoryLayout[] layoutsOf(Object[] values) {
        MemoryLayout[] layouts = new MemoryLayout[values.length];
        for (int i = 0; i < values.length; i++) {
            layouts[i] = switch (values[i]) {
                case Byte _, Short _, Character _, Integer _ -> ValueLayout.JAVA_INT;
                case Long _ -> ValueLayout.JAVA_LONG;
                case Float _, Double _ -> ValueLayout.JAVA_DOUBLE;
                case MemorySegment _ -> ValueLayout.ADDRESS;
                case null, default -> throw new IllegalArgumentException("C cannot take " + values[i]);
            };
        }
        return layouts;
    }

    static List<Object> joined(Object[] more, Object... fixed) {
        List<Object> all = new ArrayList<>(List.of(fixed));
        all.addAll(List.of(more));
        return all;
    }

    static MemorySegment upcall(Class<?> type, Object target, MethodType javaType, FunctionDescriptor function, Arena arena) {
        if (function == null) {
            throw absent(type.getName());
        }
        try {
            MethodHandle apply = MethodHandles.lookup().findVirtual(type, "apply", javaType).bindTo(target);
            MethodHandle cast = MethodHandles.explicitCastArguments(apply, function.toMethodType());
            MethodHandle extended = function.returnLayout().map(NativeCalls::zeroExtender)
                    .map(filter -> MethodHandles.filterReturnValue(cast, filter)).orElse(cast);
            return Linker.nativeLinker().upcallStub(extended, function, arena);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    static UnsupportedOperationException absent(String name) {
        return new UnsupportedOperationException("this platform has no " + name);
    }

    /** A downcall throws nothing that is checked. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException known ? known : new IllegalStateException(thrown);
    }
}
