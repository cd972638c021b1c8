// The types of java.lang are imported too, as a generated class may have the name of one.
import java.lang.Byte;
import java.lang.Character;
import java.lang.Class;
import java.lang.Double;
import java.lang.Error;
import java.lang.Float;
import java.lang.IllegalArgumentException;
import java.lang.IllegalStateException;
import java.lang.Integer;
import java.lang.Long;
import java.lang.Object;
import java.lang.ReflectiveOperationException;
import java.lang.RuntimeException;
import java.lang.Short;
import java.lang.String;
import java.lang.SuppressWarnings;
import java.lang.System;
import java.lang.Throwable;
import java.lang.UnsupportedOperationException;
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
    private NativeCalls() {}

    /** Each library is a short name such as z, or a file's name or path. What is already loaded is searched after them. */
    static SymbolLookup lookup(String... libraries) {
        SymbolLookup lookup =
                SymbolLookup.loaderLookup().or(Linker.nativeLinker().defaultLookup());
        for (String name : List.of(libraries).reversed()) {
            String file = name.contains(".") || name.contains("/") ? name : System.mapLibraryName(name);
            lookup = SymbolLookup.libraryLookup(file, Arena.global()).or(lookup);
        }
        return lookup;
    }

    /** All memory from a global variable on. A null symbol stands for one that this platform lacks. */
    static MemorySegment variable(SymbolLookup lookup, String symbol) {
        return symbol == null ? MemorySegment.NULL : readable(lookup.findOrThrow(symbol));
    }

    /** C does not say how far a pointer reaches, so it gets no bound. A read through a null pointer throws. */
    static MemorySegment readable(MemorySegment pointer) {
        return pointer.reinterpret(pointer.address() == 0 ? 0 : Long.MAX_VALUE);
    }

    /** A null descriptor stands for a function that this platform lacks. */
    static MethodHandle downcall(
            SymbolLookup lookup,
            String symbol,
            FunctionDescriptor function,
            MethodType type,
            Linker.Option... options) {
        return function == null ? failing(symbol, type) : link(lookup.findOrThrow(symbol), function, type, options);
    }

    /** A handle that takes the function's address first. */
    static MethodHandle throughPointer(
            String name, FunctionDescriptor function, MethodType type, Linker.Option... options) {
        return function == null ? failing(name, type) : link(null, function, type, options);
    }

    private static MethodHandle failing(String name, MethodType type) {
        MethodHandle fail = MethodHandles.throwException(type.returnType(), UnsupportedOperationException.class)
                .bindTo(absent(name));
        return MethodHandles.dropArguments(fail, 0, type.parameterList());
    }

    private static MethodHandle link(
            MemorySegment address, FunctionDescriptor function, MethodType type, Linker.Option... options) {
        MethodHandle handle = address == null
                ? Linker.nativeLinker().downcallHandle(function, options)
                : Linker.nativeLinker().downcallHandle(address, function, options);
        MethodHandle[] filters = function.argumentLayouts().stream()
                .map(NativeCalls::zeroExtender)
                .toArray(MethodHandle[]::new);
        int first = handle.type().parameterCount() - filters.length;
        return MethodHandles.explicitCastArguments(MethodHandles.filterArguments(handle, first, filters), type);
    }

    /** Java would extend the sign of a narrow unsigned value where C relies on zeros, so it goes as a wider one. */
    static ValueLayout unsigned(ValueLayout wide, int bits) {
        return wide.withName("unsigned " + bits);
    }

    /** Null unless the layout is from {@link #unsigned}. */
    private static MethodHandle zeroExtender(MemoryLayout layout) {
        if (!(layout instanceof ValueLayout value) || !value.name().orElse("").startsWith("unsigned ")) {
            return null;
        }
        long mask = (1L << Integer.parseInt(value.name().orElseThrow().replace("unsigned ", ""))) - 1;
        try {
            MethodHandle and = MethodHandles.lookup()
                    .findStatic(NativeCalls.class, "and", MethodType.methodType(long.class, long.class, long.class));
            return MethodHandles.explicitCastArguments(
                    MethodHandles.insertArguments(and, 1, mask),
                    MethodType.methodType(value.carrier(), value.carrier()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static long and(long value, long mask) {
        return value & mask;
    }

    static MethodHandle variadic(
            SymbolLookup lookup, String symbol, FunctionDescriptor fixed, MethodType type, MemoryLayout... more) {
        return variadic(lookup, symbol, fixed, type, null, more);
    }

    /** {@code option} may be null. */
    static MethodHandle variadic(
            SymbolLookup lookup,
            String symbol,
            FunctionDescriptor fixed,
            MethodType type,
            Linker.Option option,
            MemoryLayout[] more) {
        MethodType whole = type.appendParameterTypes(
                FunctionDescriptor.ofVoid(more).toMethodType().parameterList());
        if (fixed == null) {
            return failing(symbol, whole);
        }
        Linker.Option first =
                Linker.Option.firstVariadicArg(fixed.argumentLayouts().size());
        return downcall(
                lookup,
                symbol,
                fixed.appendArgumentLayouts(more),
                whole,
                option == null ? new Linker.Option[] {first} : new Linker.Option[] {first, option});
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

    static MemorySegment upcall(
            Class<?> type, Object target, MethodType javaType, FunctionDescriptor function, Arena arena) {
        if (function == null) {
            throw absent(type.getName());
        }
        try {
            MethodHandle apply =
                    MethodHandles.lookup().findVirtual(type, "apply", javaType).bindTo(target);
            MethodHandle cast = MethodHandles.explicitCastArguments(apply, function.toMethodType());
            MethodHandle extended = function.returnLayout()
                    .map(NativeCalls::zeroExtender)
                    .map(filter -> MethodHandles.filterReturnValue(cast, filter))
                    .orElse(cast);
            return Linker.nativeLinker().upcallStub(extended, function, arena);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    static UnsupportedOperationException absent(String name) {
        return NativeMember.missing(name);
    }

    /** A downcall throws nothing that is checked. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException known ? known : new IllegalStateException(thrown);
    }
}
