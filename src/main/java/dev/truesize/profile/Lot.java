package dev.truesize.profile;

import dev.truesize.heap.HeapRecording;
import dev.truesize.heap.IdentifiedSite;
import dev.truesize.malloc.Allocator;
import dev.truesize.profile.result.Moment;
import dev.truesize.profile.result.Usage;
import java.util.stream.Stream;

/** The live blocks of one site that have one request and one size. */
record Lot(IdentifiedSite site, HeapRecording.Tally tally, long blocks) {
    static Stream<Lot> of(IdentifiedSite site, Moment at) {
        return site.site().tallies().stream()
                .map(tally -> new Lot(site, tally, at.blocksOf(tally)))
                .filter(lot -> lot.blocks() > 0);
    }

    long request() {
        return tally.request();
    }

    Usage usage() {
        return new Usage(blocks, blocks * request(), blocks * tally.block());
    }

    long instancesInEach() {
        return site.content() == null ? 0 : site.content().instancesIn(request());
    }

    long instances() {
        return blocks * instancesInEach();
    }

    /** What the model says that the lot would save if it asked for less. */
    long savedAt(long smallerRequest, Allocator allocator) {
        return blocks * (allocator.blockSize(request()) - allocator.blockSize(smallerRequest));
    }
}
