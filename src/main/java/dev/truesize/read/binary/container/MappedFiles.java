package dev.truesize.read.binary.container;

import dev.truesize.model.InputException;
import dev.truesize.toolchain.process.OutputGuard;
import dev.truesize.toolchain.process.UserFiles;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Gives the bytes of a file, and parts of them, without a copy. */
public final class MappedFiles {
    private MappedFiles() {}

    /** The message of a refusal leaves the file's name to the caller. */
    public static MemorySegment map(Path file) {
        OutputGuard.reading(file);
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
        } catch (IOException e) {
            throw new InputException(UserFiles.describe(e), e);
        }
    }

    static ByteBuffer section(MemorySegment file, long offset, long size, ByteOrder order) {
        MemorySegment part = file.asSlice(offset, size);
        if (size > Decompression.MAX_SIZE) {
            throw new InputException("one of its sections is larger than the limit of 2 GiB");
        }
        return part.asByteBuffer().order(order);
    }

    /** Reads from {@code offset} on, as far as a buffer can reach. */
    static ByteReader reader(MemorySegment file, long offset, ByteOrder order) {
        return new ByteReader(
                section(file, offset, Math.min(file.byteSize() - offset, Decompression.MAX_SIZE), order), 0);
    }
}
