package dev.truesize.heap;

import dev.truesize.model.Range;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the recorder saw of one process. native/recorder/recording.h describes each figure.
 *
 * @param images the executable first
 * @param isOutlived whether a forked copy of the program was still running when the program ended
 * @param forgottenBlocks how many blocks were freed, and are in no tally any more
 * @param mallocImage the library whose {@code malloc} ran; null on macOS
 * @param goodSizes {@code malloc_good_size} for each request of the fingerprint, on macOS
 */
public record HeapRecording(
        List<Image> images,
        List<Site> sites,
        Map<Long, RuntimeClass> classes,
        Ending ending,
        long otherProcesses,
        boolean isOutlived,
        long forgottenBlocks,
        long pageSize,
        @Nullable Image mallocImage,
        List<Long> goodSizes) {

    /** What the recorder saw of the program's end. */
    public enum Ending {
        /** The program called exit, and the recorder looked inside the blocks that were left. */
        SURVEYED,
        /** A signal handler called exit while the recorder was busy. */
        INTERRUPTED,
        UNSEEN
    }

    /**
     * A program or a library. An address in its file, plus {@code bias}, is one in the process.
     *
     * @param modifiedMillis when the file that ran was written
     */
    public record Image(Path file, long modifiedMillis, long bias, Range addresses) {}

    /** {@code image} is null for code that is in no file. */
    public record ReturnAddress(@Nullable Image image, long address) {}

    /** An Objective-C or Swift class, as the runtime describes it. */
    public record RuntimeClass(String name, long size) {}

    /**
     * All allocations with one call stack.
     *
     * @param stack from the innermost frame
     * @param classWord the address of the vtable or class that all its blocks start with; 0 if there is no one such
     */
    public record Site(
            List<ReturnAddress> stack,
            Requests requests,
            long classWord,
            List<Referrer> referrers,
            Bits bits,
            List<Tally> tallies) {}

    /**
     * Where pointers to a site's blocks were found.
     *
     * @param site the position of the site whose blocks hold them; {@link #GLOBAL} if {@code offset} is a global's address
     */
    public record Referrer(int site, long offset, long count) {
        public static final int GLOBAL = -1;
    }

    /** Which kind of call made a block. */
    public enum Origin {
        PLAIN,
        RESIZED,
        ALIGNED
    }

    /** The blocks of one site that have one request and one size: how many were made, and were live at each moment. */
    public record Tally(Origin origin, long request, long block, long made, long atPeak, long atExit) {}
}
