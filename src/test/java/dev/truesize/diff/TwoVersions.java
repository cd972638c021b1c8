package dev.truesize.diff;

import dev.truesize.testing.Tools;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** A folder in which a test writes the two sides of a comparison. */
abstract class TwoVersions {
    @TempDir
    Path folder;

    Path write(String name, String text) {
        return Tools.write(folder.resolve(name), text);
    }

    Changes diff(String name, String before, String after, Object... options) {
        return Changes.between(write("old/" + name, before), write("new/" + name, after), List.of(options));
    }
}
