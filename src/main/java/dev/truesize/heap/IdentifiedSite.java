package dev.truesize.heap;

import dev.truesize.layout.LaidOutType;
import org.jspecify.annotations.Nullable;

/**
 * A site, and what its blocks hold.
 *
 * @param label where in the program it is
 * @param content null if no type, or more than one, fits the evidence
 */
public record IdentifiedSite(
        HeapRecording.Site site, String label, @Nullable Content content) {

    /** A type on the heap. {@code layout} is null for a class that only its runtime describes. */
    public record Type(String name, long size, @Nullable LaidOutType layout) {}

    /**
     * What each block of a site holds.
     *
     * @param offset the bytes before the first object, such as a list node's links
     * @param isOffsetCertain false if a wrapper around {@code malloc} may have put more in front
     */
    public record Content(Type type, Arrangement arrangement, long offset, boolean isOffsetCertain) {
        public long instancesIn(long request) {
            return arrangement == Arrangement.ARRAY ? (request - offset) / type.size() : 1;
        }
    }
}
