package dev.truesize.verify.random;

import dev.truesize.input.Input;
import dev.truesize.model.InputException;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Generated source for {@code verify --random}: records, one with piled-up attributes for every two, a C++ class for every five, and an Objective-C hierarchy for every twenty. */
public record RandomSuite(int count, long seed, boolean isOfFirstRelease) {
    private static final int MAX_COUNT = 200_000;
    private static final int RECORDS_PER_FILE = 5000;

    public RandomSuite {
        if (count < 1 || count > MAX_COUNT) {
            throw new InputException(
                    "--random takes from 1 to " + MAX_COUNT + " records; for more, run again with another --seed");
        }
    }

    public RandomSuite(int count, long seed) {
        this(count, seed, false);
    }

    /** The dialect that all these clangs take. Their rule for a wide {@code _BitInt} tells the old from the new. */
    public static Dialect dialectFor(List<Path> clangs, Toolchain toolchain) {
        boolean allNew = clangs.stream()
                .allMatch(clang -> toolchain
                        .rules()
                        .ask(clang, Abi.of(Targets.ARM64_MACOS), List.of())
                        .compiler()
                        .alignsWideBitIntTo16());
        return allNew ? Dialect.CLANG : Dialect.CLANG_BEFORE_19;
    }

    /** Each target gets source of its own, as C's types differ between them. */
    public List<Input> files(Target target, Dialect dialect) {
        RandomRecords records = new RandomRecords(seed, target, dialect);
        List<Input> files = new ArrayList<>();
        for (int done = 0; done < count; done += RECORDS_PER_FILE) {
            files.add(new Input.Text(
                    "random-" + (files.size() + 1) + ".h", records.source(Math.min(RECORDS_PER_FILE, count - done))));
        }
        // The first release had neither of the next two kinds, and its recordings hold none.
        int later = isOfFirstRelease ? 0 : count;
        RandomCombinations combinations = new RandomCombinations(seed, target);
        for (int done = 0; done < later; done += RECORDS_PER_FILE) {
            files.add(new Input.Text(
                    "random-" + (done / RECORDS_PER_FILE + 1) + RandomCombinations.SUFFIX,
                    combinations.source(Math.ceilDiv(Math.min(RECORDS_PER_FILE, count - done), 2))));
        }
        RandomCppClasses classes = new RandomCppClasses(seed, target);
        for (int done = 0; done < later; done += RECORDS_PER_FILE) {
            files.add(new Input.Text(
                    "random-" + (done / RECORDS_PER_FILE + 1) + ".cpp",
                    classes.source(Math.ceilDiv(Math.min(RECORDS_PER_FILE, count - done), 5))));
        }
        if (dialect != Dialect.GCC && !target.os().isWindows()) {
            files.add(new Input.Text(
                    "random.m", new RandomObjCClasses(seed, target, dialect).source(Math.ceilDiv(count, 20))));
        }
        return files;
    }
}
