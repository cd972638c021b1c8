package dev.truesize.read;

import dev.truesize.input.FileOutcome;
import dev.truesize.input.Source;
import dev.truesize.input.SourceFile;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The files that a rewrite has read, so that its next round reads only those that see a changed text. Thread-safe. */
public final class EarlierReads {
    private final Map<Key, Read> reads = new ConcurrentHashMap<>();

    private record Key(Unit unit, Target target) {}

    private record Read(SourceFile file, Map<Path, String> drafts) {}

    FileOutcome orElse(Source source, Target target, Supplier<FileOutcome> reader) {
        // A named file lists no headers, and a precompiled header hides some from an Objective-C file.
        if (!source.wasFound() || source.unit().language().isObjC()) {
            return reader.get();
        }
        Key key = new Key(source.unit(), target);
        Read earlier = reads.get(key);
        if (earlier != null && seesTheSame(source, earlier)) {
            return earlier.file();
        }
        FileOutcome outcome = reader.get();
        if (outcome instanceof SourceFile file) {
            reads.put(key, new Read(file, source.drafts()));
        }
        return outcome;
    }

    private static boolean seesTheSame(Source source, Read earlier) {
        return Stream.concat(Stream.of(UserFiles.realPath(source.unit().file())), earlier.file().included().stream())
                .allMatch(path -> Objects.equals(
                        source.drafts().get(path), earlier.drafts().get(path)));
    }
}
