package dev.truesize.verify.random;

import dev.truesize.model.InputException;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.Workspace;
import java.util.ArrayList;
import java.util.List;

/** Generated source for {@code verify --random}: records, and one class hierarchy for every twenty of them. */
public record RandomSuite(int count, long seed, boolean forClang) {
    private static final int MAX_COUNT = 200_000;
    private static final int RECORDS_PER_FILE = 5000;

    public RandomSuite {
        if (count < 1 || count > MAX_COUNT) {
            throw new InputException(
                    "--random takes from 1 to " + MAX_COUNT + " records; for more, run again with another --seed");
        }
    }

    /** Each target gets source of its own, as C's types differ between them. */
    public List<Unit> units(Target target, List<String> flags, Workspace workspace) {
        RandomRecords records = new RandomRecords(seed, target, forClang);
        List<Unit> units = new ArrayList<>();
        for (int done = 0; done < count; done += RECORDS_PER_FILE) {
            units.add(Unit.of(
                    "random-" + (units.size() + 1) + ".h",
                    records.source(Math.min(RECORDS_PER_FILE, count - done)),
                    flags,
                    workspace));
        }
        if (forClang && !target.os().isWindows()) {
            units.add(Unit.of(
                    "random.m", new RandomObjCClasses(seed, target).source(Math.ceilDiv(count, 20)), flags, workspace));
        }
        return units;
    }
}
