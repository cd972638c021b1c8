package dev.truesize;

import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.PlainData;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.identity.RecordIndex;
import dev.truesize.read.DeclarationReader;
import dev.truesize.read.Reading;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A C header. Reading it needs clang and libclang, and {@code --enable-native-access} for this library. Each target is
 * read once. Instances are thread-safe.
 */
public final class Header {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final ReadRequest request;
    private final Map<Target, OnTarget> read = new HashMap<>();

    private record OnTarget(Abi abi, RecordIndex records) {}

    private Header(Input input, String... clangFlags) {
        this.request = ReadRequest.of(input, List.of(clangFlags)).withSelection(Selection.ALL);
    }

    /**
     * {@return the header in a file}
     *
     * @param file the header
     * @param clangFlags such as {@code -Iinclude}, {@code -D_GNU_SOURCE} or {@code --sysroot=DIR}
     */
    public static Header of(Path file, String... clangFlags) {
        return new Header(new Input.AtPath(file), clangFlags);
    }

    /**
     * {@return the header with this text}
     *
     * @param text C, such as {@code "#include <termios.h>"}
     * @param clangFlags such as {@code -Iinclude} or {@code -D_GNU_SOURCE}
     */
    public static Header ofText(String text, String... clangFlags) {
        return new Header(new Input.Text("<text>", text), clangFlags);
    }

    /**
     * {@return a type of this header, or of one that it includes, as it lies in memory on a target}
     *
     * @param type such as {@code "struct stat"}, or a typedef's name. A bare name means a tag only where no typedef has it
     * @param target such as {@code "arm64-macos"}, or a clang triple
     * @throws IllegalArgumentException if the type or target is unknown, or the header does not compile
     * @throws IllegalStateException if clang is missing or fails
     */
    public synchronized NativeLayout layout(String type, String target) {
        OnTarget found = read(Targets.named(target));
        return new NativeLayout(found.records().require(type), found.abi());
    }

    private OnTarget read(Target target) {
        return read.computeIfAbsent(target, _ -> {
            try (Workspace workspace = new Workspace(Host.current(), TIMEOUT)) {
                Reading reading = new DeclarationReader(request, new Toolchain(workspace, Map.of()), _ -> {})
                        .requireSource()
                        .read(target);
                Layouts layouts = new Layouts(reading.abi());
                return new OnTarget(
                        reading.abi(),
                        new RecordIndex(PlainData.of(reading.checkedBy(layouts), layouts)
                                .records()));
            }
        });
    }
}
