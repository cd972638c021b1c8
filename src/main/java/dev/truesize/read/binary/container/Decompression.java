package dev.truesize.read.binary.container;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.truesize.model.InputException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Unpacks the compressed sections of one file, and refuses one that is built to fill memory. */
final class Decompression {
    static final long MAX_SIZE = Integer.MAX_VALUE - 8;
    static final long ZLIB = 1;
    private static final long ZSTD = 2;

    /** Real debug information shrinks to between a half and a tenth. */
    private static final int MAX_RATIO = 100;

    private final AtomicLong allowance;

    Decompression(long fileSize) {
        this.allowance = new AtomicLong((1 << 20) + MAX_RATIO * fileSize);
    }

    ByteBuffer unpack(ByteBuffer packed, long method, long size) {
        if (size < 0 || size > MAX_SIZE || allowance.addAndGet(-size) < 0) {
            throw new InputException(
                    "its compressed sections claim more than the limit: 2 GiB each, and 100 times the file's size");
        }
        ByteBuffer plain = ByteBuffer.allocateDirect((int) size).order(packed.order());
        long got;
        if (method == ZLIB) {
            got = inflate(packed, plain);
        } else if (method == ZSTD) {
            try {
                got = Zstd.decompress(plain, packed);
            } catch (ZstdException _) {
                got = -1;
            }
        } else {
            throw new DamageException("a section is compressed by an unknown method");
        }
        if (got != size) {
            throw new DamageException("a compressed section does not unpack to its size");
        }
        return plain.clear();
    }

    private static long inflate(ByteBuffer packed, ByteBuffer plain) {
        try (Inflater inflater = new Inflater()) {
            inflater.setInput(packed);
            return inflater.inflate(plain);
        } catch (DataFormatException _) {
            return -1;
        }
    }
}
