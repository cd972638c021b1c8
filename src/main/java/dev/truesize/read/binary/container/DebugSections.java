package dev.truesize.read.binary.container;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/**
 * The debug sections of one object file, ready to be read: decompressed, relocated, and in its byte order.
 *
 * @param byKind an object file can have several sections of one kind
 * @param repeatsNames whether one name may be stored many times, as in a kernel module, which is only partly linked
 * @param split whether these are the sections of a .dwo or .dwp file
 */
public record DebugSections(Map<DebugSection, List<ByteBuffer>> byKind, boolean repeatsNames, boolean split) {
    private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

    public boolean describesAnything() {
        return first(DebugSection.INFO).limit() > 0;
    }

    public List<ByteBuffer> all(DebugSection kind) {
        return byKind.getOrDefault(kind, List.of());
    }

    public ByteBuffer first(DebugSection kind) {
        return all(kind).isEmpty() ? EMPTY : all(kind).getFirst();
    }

    public long byteSize() {
        return byKind.values().stream()
                .flatMap(List::stream)
                .mapToLong(ByteBuffer::limit)
                .sum();
    }
}
