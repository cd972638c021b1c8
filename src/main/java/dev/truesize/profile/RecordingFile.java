package dev.truesize.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.heap.Bits;
import dev.truesize.heap.HeapRecording;
import dev.truesize.heap.Requests;
import dev.truesize.malloc.Allocators;
import dev.truesize.model.Range;
import dev.truesize.toolchain.process.ToolException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the file that the recorder keeps, which native/recorder/recording.h lays out. */
final class RecordingFile {
    private static final int WORD = Long.BYTES;
    private static final int PROBES = 8;
    private static final int MAX_FRAMES = 12;
    private static final int MAX_REFERRERS = 16;
    private static final int VALUE_WORDS = 64;
    private static final int IMAGE_SHIFT = 48;
    private static final int IMAGE_SIZE = 1024;
    private static final int CLASS_SIZE = 256;
    private static final int SITE_SIZE = (MAX_FRAMES + 5 + 2 * MAX_REFERRERS + VALUE_WORDS) * WORD;
    private static final int TALLY_SIZE = 8 * WORD;
    private static final int HEADER_SIZE = 512;
    private static final long MIXED_CLASSES = -1;

    // The recorder's enum state, and its enum origin.
    private static final int NOT_ENTERED = 0;
    private static final int FINISHED = 2;
    private static final int OUT_OF_ROOM = 3;
    private static final int INTERRUPTED = 4;
    private static final List<HeapRecording.Origin> ORIGINS =
            List.of(HeapRecording.Origin.PLAIN, HeapRecording.Origin.RESIZED, HeapRecording.Origin.ALIGNED);

    private RecordingFile() {}

    /** What the file holds before the program starts. */
    static byte[] start() {
        ByteBuffer header = ByteBuffer.allocate(HEADER_SIZE)
                .order(ByteOrder.nativeOrder())
                .putLong(ProcessHandle.current().pid());
        Allocators.FINGERPRINT.stream().limit(PROBES).forEach(header::putLong);
        return header.array();
    }

    /** Empty if the recorder never ran in the program. */
    static Optional<HeapRecording> read(Path file) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
                FileLock unlessStillMapped = channel.tryLock()) {
            return read(
                    channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size())
                            .order(ByteOrder.nativeOrder()),
                    unlessStillMapped == null);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the recording", e);
        }
    }

    private static Optional<HeapRecording> read(ByteBuffer in, boolean isOutlived) {
        in.position((1 + PROBES) * WORD);
        List<Long> goodSizes = Stream.generate(in::getLong).limit(PROBES).toList();
        long state = in.getLong();
        if (state == OUT_OF_ROOM) {
            throw new ToolException(
                    "the recorder ran out of memory, or passed its limit of 262,143 call stacks or 4,194,303 kinds of live block");
        }
        long otherProcesses = in.getLong();
        long pageSize = in.getLong();
        int mallocImage = (int) in.getLong();
        long peak = in.getLong();
        long forgottenBlocks = in.getLong();
        List<HeapRecording.Image> images =
                table(in, IMAGE_SIZE).map(RecordingFile::image).toList();
        Map<Long, HeapRecording.RuntimeClass> classes = new HashMap<>();
        table(in, CLASS_SIZE)
                .forEach(entry -> classes.put(
                        entry.getLong(0),
                        new HeapRecording.RuntimeClass(text(entry.position(2 * WORD)), entry.getLong(WORD))));
        List<ByteBuffer> sites = table(in, SITE_SIZE).toList();
        Map<Integer, List<HeapRecording.Tally>> tallies = table(in, TALLY_SIZE)
                .collect(Collectors.groupingBy(
                        entry -> entry.getInt(0) - 1,
                        Collectors.mapping(entry -> tally(entry, peak), Collectors.toList())));
        return state == NOT_ENTERED || images.isEmpty()
                ? Optional.empty()
                : Optional.of(new HeapRecording(
                        images,
                        IntStream.range(0, sites.size())
                                .mapToObj(i -> site(sites.get(i), images, tallies.getOrDefault(i, List.of())))
                                .toList(),
                        classes,
                        switch ((int) state) {
                            case FINISHED -> HeapRecording.Ending.SURVEYED;
                            case INTERRUPTED -> HeapRecording.Ending.INTERRUPTED;
                            default -> HeapRecording.Ending.UNSEEN;
                        },
                        otherProcesses,
                        isOutlived,
                        forgottenBlocks,
                        pageSize,
                        mallocImage == 0 ? null : images.get(mallocImage - 1),
                        goodSizes));
    }

    /** Reads a table's offset and last entry from the header, and gives its entries. */
    private static Stream<ByteBuffer> table(ByteBuffer in, int entrySize) {
        int offset = (int) in.getLong();
        return IntStream.rangeClosed(1, (int) in.getLong())
                .mapToObj(i -> in.slice(offset + i * entrySize, entrySize).order(in.order()));
    }

    private static HeapRecording.Image image(ByteBuffer in) {
        long bias = in.getLong();
        Range addresses = new Range(in.getLong(), in.getLong() - 1);
        long modifiedMillis = in.getLong();
        return new HeapRecording.Image(Path.of(text(in)), modifiedMillis, bias, addresses);
    }

    private static HeapRecording.Site site(
            ByteBuffer in, List<HeapRecording.Image> images, List<HeapRecording.Tally> tallies) {
        List<HeapRecording.ReturnAddress> stack = new ArrayList<>();
        for (int i = 0; i < MAX_FRAMES; i++) {
            long frame = in.getLong();
            int image = (int) (frame >>> IMAGE_SHIFT);
            if (frame != 0) {
                stack.add(new HeapRecording.ReturnAddress(
                        image == 0 ? null : images.get(image - 1), frame & ((1L << IMAGE_SHIFT) - 1)));
            }
        }
        Requests requests = new Requests(in.getLong(), in.getLong(), in.getLong());
        long classWord = in.getLong();
        in.position(in.position() + WORD);
        List<HeapRecording.Referrer> referrers = new ArrayList<>();
        for (int i = 0; i < MAX_REFERRERS; i++) {
            int holder = in.getInt();
            long count = Integer.toUnsignedLong(in.getInt());
            long offset = in.getLong();
            if (count > 0) {
                referrers.add(new HeapRecording.Referrer(
                        holder == 0 ? HeapRecording.Referrer.GLOBAL : holder - 1, offset, count));
            }
        }
        Bits bits = new Bits(
                tallies.stream().mapToLong(HeapRecording.Tally::made).sum(),
                BitSet.valueOf(in),
                (long) VALUE_WORDS * Long.SIZE);
        return new HeapRecording.Site(
                stack, requests, classWord == MIXED_CLASSES ? 0 : classWord, referrers, bits, tallies);
    }

    private static HeapRecording.Tally tally(ByteBuffer in, long lastPeak) {
        HeapRecording.Origin origin = ORIGINS.get(in.getShort(Integer.BYTES));
        long request = in.position(WORD).getLong();
        long block = in.getLong();
        long made = in.getLong();
        long live = in.getLong();
        long atPeak = in.getLong();
        return new HeapRecording.Tally(origin, request, block, made, in.getLong() == lastPeak ? atPeak : live, live);
    }

    private static String text(ByteBuffer in) {
        String padded = UTF_8.decode(in).toString() + '\0';
        return padded.substring(0, padded.indexOf('\0'));
    }
}
