package dev.truesize.read.binary.dwarf;

import dev.truesize.model.InputException;
import dev.truesize.target.Target;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The debug sections of one object file, ready to be read: decompressed, relocated, and in its byte order.
 *
 * @param byName under names such as {@code info} for {@code .debug_info}. An object file can have several of one name
 * @param repeatsNames whether one name may be stored many times, as in a kernel module, which is only partly linked
 */
record DebugSections(Target target, Map<String, List<ByteBuffer>> byName, boolean repeatsNames) {
    /** Those that types are read from. Others are never touched, or decompressed. */
    static final Set<String> NEEDED = Set.of("info", "types", "abbrev", "str", "str_offsets", "line", "line_str");

    private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

    boolean describesAnything() {
        return first("info").limit() > 0;
    }

    List<ByteBuffer> all(String name) {
        return byName.getOrDefault(name, List.of());
    }

    ByteBuffer first(String name) {
        return all(name).isEmpty() ? EMPTY : all(name).getFirst();
    }

    /** A part of a file, without a copy. */
    static ByteBuffer slice(MemorySegment file, long offset, long size, ByteOrder order) {
        MemorySegment part = file.asSlice(offset, size);
        if (size > Decompression.MAX_SIZE) {
            throw new InputException("one of its sections is larger than the limit of 2 GiB");
        }
        return part.asByteBuffer().order(order);
    }

    /** The start of a file, or of a part of it, where headers are. */
    static ByteReader reader(MemorySegment file, long offset, ByteOrder order) {
        return new ByteReader(
                slice(file, offset, Math.min(file.byteSize() - offset, Decompression.MAX_SIZE), order), 0);
    }
}
