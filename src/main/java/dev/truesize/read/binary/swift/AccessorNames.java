package dev.truesize.read.binary.swift;

import dev.truesize.model.swift.SwiftType;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.macho.SymbolTable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The types that a mangled name gives only as a function to call, because an older runtime could not read their names.
 * Unless it was stripped, a symbol on the mangled name has the type: {@code get_type_metadata MANGLED noncopyable.7}.
 */
final class AccessorNames {
    private static final String PREFIX = "_get_type_metadata ";
    private static final SwiftType UNKNOWN = new SwiftType.Unnamed("named only at run time");

    private final MachO withSymbols;
    private @Nullable Map<Long, String> symbols;

    /** {@code withSymbols} is the image itself, or its dSYM. */
    AccessorNames(MachO withSymbols) {
        this.withSymbols = withSymbols;
    }

    /** {@code name} is the address of the mangled name that refers to the function. */
    SwiftType typeAt(long name) {
        symbols = symbols == null ? SymbolTable.of(withSymbols).definedWithPrefix(PREFIX) : symbols;
        String symbol = symbols.get(name);
        return symbol == null ? UNKNOWN : Demangler.typeAfterSignature(symbol.split("[ .]", 2)[0]);
    }
}
