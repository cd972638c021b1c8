package dev.truesize.profile;

import dev.truesize.heap.HeapRecording;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.Range;
import dev.truesize.profile.result.ModelCheck;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds each block that the allocator handed out against the model. */
final class BlockCheck {
    /** glibc splits a free chunk only if a chunk of twice this size is left. */
    private static final long GLIBC_STEP = 16;

    private final List<ModelCheck.Gap> gaps;
    private final Map<List<Long>, Long> differing = new LinkedHashMap<>();
    private long compared;
    private long remainders;
    private long aligned;
    private long resized;

    private BlockCheck(List<ModelCheck.Gap> gaps) {
        this.gaps = new ArrayList<>(gaps);
    }

    /** {@code gaps} are what the run is already known to lack. */
    static ModelCheck of(List<HeapRecording.Tally> tallies, @Nullable Allocator allocator, List<ModelCheck.Gap> gaps) {
        BlockCheck check = new BlockCheck(gaps);
        if (tallies.isEmpty()) {
            check.gaps.add(new ModelCheck.Gap("the heap", "the recorder saw no allocation", true));
        } else if (allocator == null) {
            check.gaps.add(new ModelCheck.Gap("the blocks", "truesize has no model of the allocator that ran", true));
        } else {
            tallies.forEach(tally -> check.add(tally, allocator));
        }
        return check.result();
    }

    private void add(HeapRecording.Tally tally, Allocator allocator) {
        Range predicted = allocator.reportedSize(tally.request());
        boolean isRemainder = allocator.name().equals("glibc") && tally.block() == predicted.min() + GLIBC_STEP;
        if (tally.origin() == HeapRecording.Origin.ALIGNED) {
            aligned += tally.made();
        } else if (tally.origin() == HeapRecording.Origin.RESIZED && tally.block() > predicted.max() && !isRemainder) {
            resized += tally.made();
        } else {
            compared += tally.made();
            if (isRemainder) {
                remainders += tally.made();
            } else if (!predicted.contains(tally.block())) {
                differing.merge(List.of(tally.request(), predicted.min(), tally.block()), tally.made(), Long::sum);
            }
        }
    }

    private ModelCheck result() {
        if (aligned > 0) {
            gaps.add(new ModelCheck.Gap(
                    Words.count(aligned, "aligned block"), "the model has no rule for an alignment above 16", false));
        }
        if (resized > 0) {
            gaps.add(new ModelCheck.Gap(
                    Words.count(resized, "resized block"),
                    "realloc left more than a new block would have, for which the model has no rule",
                    false));
        }
        return new ModelCheck(
                compared,
                remainders,
                differing.entrySet().stream()
                        .map(one -> new ModelCheck.Difference(
                                one.getKey().get(0),
                                one.getKey().get(1),
                                one.getKey().get(2),
                                one.getValue()))
                        .sorted(Comparator.comparingLong(difference -> -difference.blocks()))
                        .toList(),
                gaps);
    }
}
