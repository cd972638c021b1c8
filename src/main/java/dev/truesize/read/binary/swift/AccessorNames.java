package dev.truesize.read.binary.swift;

import dev.truesize.model.swift.SwiftType;
import dev.truesize.read.binary.container.MachO;
import dev.truesize.read.binary.macho.SymbolTable;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The types that a mangled name gives only as a function to call, because an older runtime could not read their names.
 * Unless it was stripped, a symbol on the mangled name has the type: {@code get_type_metadata MANGLED noncopyable.7}.
 */
final class AccessorNames {
    private static final String PREFIX = "_get_type_metadata ";
    private static final SwiftType UNKNOWN = new SwiftType.Unnamed("named only at run time");

    private final MachO image;
    private final Supplier<Optional<MachO>> dsym;
    private @Nullable Map<Long, String> symbols;

    /** The {@code dsym} is asked for only if the image needs such symbols and has none. */
    AccessorNames(MachO image, Supplier<Optional<MachO>> dsym) {
        this.image = image;
        this.dsym = dsym;
    }

    /** {@code name} is the address of the mangled name that refers to the function. */
    SwiftType typeAt(long name) {
        symbols = symbols == null ? readSymbols() : symbols;
        String symbol = symbols.get(name);
        return symbol == null ? UNKNOWN : Demangler.typeAfterSignature(symbol.split("[ .]", 2)[0]);
    }

    private Map<Long, String> readSymbols() {
        Map<Long, String> own = symbolsOf(image);
        return own.isEmpty() ? dsym.get().map(AccessorNames::symbolsOf).orElse(own) : own;
    }

    private static Map<Long, String> symbolsOf(MachO file) {
        return SymbolTable.of(file).definedWithPrefix(PREFIX);
    }
}
