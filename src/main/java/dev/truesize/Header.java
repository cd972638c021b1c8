package dev.truesize;

import dev.truesize.layout.Layouts;
import dev.truesize.model.InputException;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Selection;
import dev.truesize.read.clang.SourceReader;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Host;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A C header. Reading it needs clang and libclang, and {@code --enable-native-access} for this library. Each target is
 * read once. Instances are thread-safe.
 */
public final class Header {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final Function<Workspace, Unit> source;
    private final Map<Target, List<NamedRecord>> records = new HashMap<>();

    private Header(Function<Workspace, Unit> source) {
        this.source = source;
    }

    /**
     * {@return the header in a file}
     *
     * @param file the header
     * @param clangFlags such as {@code -Iinclude} or {@code -D_GNU_SOURCE}
     */
    public static Header of(Path file, String... clangFlags) {
        List<String> flags = List.of(clangFlags);
        return new Header(workspace -> Unit.of(file, flags, workspace));
    }

    /**
     * {@return the header with this text}
     *
     * @param text C, such as {@code "#include <termios.h>"}
     * @param clangFlags such as {@code -Iinclude} or {@code -D_GNU_SOURCE}
     */
    public static Header ofText(String text, String... clangFlags) {
        List<String> flags = List.of(clangFlags);
        return new Header(workspace -> Unit.of("<text>", text, flags, workspace));
    }

    /**
     * {@return a type of this header, or of one that it includes, as it lies in memory on a target}
     *
     * @param type such as {@code "struct stat"}, or a typedef's name
     * @param target such as {@code "arm64-macos"}, or a clang triple
     * @throws IllegalArgumentException if the type or target is unknown, or the header does not compile
     * @throws IllegalStateException if clang is missing or fails
     */
    public NativeLayout layout(String type, String target) {
        Target resolved = Targets.named(target);
        List<NamedRecord> all = read(resolved);
        return all.stream()
                .filter(record -> record.names().contains(type))
                .findFirst()
                .map(record -> new NativeLayout(record, new Layouts(resolved)))
                .orElseThrow(() -> InputException.unknown(
                        "type", type, all.stream().map(NamedRecord::name).toList()));
    }

    private synchronized List<NamedRecord> read(Target target) {
        return records.computeIfAbsent(target, _ -> {
            try (Workspace workspace = new Workspace(Host.current(), TIMEOUT)) {
                return SourceReader.merge(SourceReader.read(
                                List.of(source.apply(workspace)),
                                target,
                                Selection.ALL,
                                new Toolchain(workspace, Map.of()),
                                _ -> {}))
                        .records();
            }
        });
    }
}
