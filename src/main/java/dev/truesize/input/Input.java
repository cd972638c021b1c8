package dev.truesize.input;

import java.nio.file.Path;
import java.util.List;

/** Something that the user named for reading. */
public sealed interface Input {
    /** A source file, a folder, a compilation database or a compiled file. */
    record AtPath(Path path) implements Input {}

    /** Source that is in no file, such as standard input. */
    record Text(String name, String text) implements Input {}

    static List<Input> of(List<Path> paths) {
        return paths.stream().<Input>map(AtPath::new).toList();
    }
}
