package dev.truesize.profile.result;

import dev.truesize.heap.HeapRecording;
import java.util.Locale;

/** When the heap is looked at. */
public enum Moment {
    /** When the bytes that were asked for, and not yet freed, were most. */
    PEAK,
    EXIT;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public long blocksOf(HeapRecording.Tally tally) {
        return this == PEAK ? tally.atPeak() : tally.atExit();
    }
}
