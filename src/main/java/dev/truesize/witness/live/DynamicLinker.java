package dev.truesize.witness.live;

import dev.truesize.jextract.libc.LibC;
import dev.truesize.toolchain.process.Host;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;

/** Looks symbols up with {@code dlsym}, which unlike the JDK sees preloaded libraries and those in Apple's dyld cache. */
public final class DynamicLinker {
    private static final int RTLD_NOW = 2;

    private DynamicLinker() {}

    static SymbolLookup wholeProcess(Host host) {
        // RTLD_DEFAULT
        return lookup(MemorySegment.ofAddress(host.isMac() ? -2 : 0));
    }

    public static Optional<SymbolLookup> library(String path) {
        try (Arena arena = Arena.ofConfined()) {
            return nonNull(LibC.dlopen(arena.allocateFrom(path), RTLD_NOW)).map(DynamicLinker::lookup);
        }
    }

    private static SymbolLookup lookup(MemorySegment library) {
        return name -> {
            try (Arena arena = Arena.ofConfined()) {
                return nonNull(LibC.dlsym(library, arena.allocateFrom(name)));
            }
        };
    }

    private static Optional<MemorySegment> nonNull(MemorySegment pointer) {
        return pointer.address() == 0 ? Optional.empty() : Optional.of(pointer);
    }
}
