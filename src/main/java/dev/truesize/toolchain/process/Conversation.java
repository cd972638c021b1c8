package dev.truesize.toolchain.process;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;

/** A child process that answers requests. Each message is a block of bytes after its size, in the host's byte order. */
public final class Conversation implements AutoCloseable {
    private final Child child;
    private final Supplier<Child.Result> ending;

    /** The child ended where a reply was due. */
    public static final class Ended extends RuntimeException {
        private static final long serialVersionUID = 1;

        Ended(String complaint) {
            super(complaint);
        }
    }

    Conversation(Child child) {
        this.child = child;
        this.ending = Parallel.start(child::await);
    }

    /** Sends the blocks, if any, and waits for one. The time limit holds for each wait. */
    public ByteBuffer exchange(byte[]... blocks) {
        child.restartClock();
        try {
            ByteArrayOutputStream request = new ByteArrayOutputStream();
            for (byte[] block : blocks) {
                byte[] size = new byte[Integer.BYTES];
                inHostOrder(size).putInt(block.length);
                request.writeBytes(size);
                request.writeBytes(block);
            }
            request.writeTo(child.input());
            child.input().flush();
            return read(read(Integer.BYTES).getInt());
        } catch (IOException _) {
            throw new Ended(ending.get().complaint());
        } finally {
            child.stopClock();
        }
    }

    public static ByteBuffer inHostOrder(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    private ByteBuffer read(int size) throws IOException {
        byte[] bytes = new byte[size];
        new DataInputStream(child.output()).readFully(bytes);
        return inHostOrder(bytes);
    }

    @Override
    public void close() {
        child.kill();
    }
}
