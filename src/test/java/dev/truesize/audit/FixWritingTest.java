package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truesize.cli.output.Output;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** --fix changes the content of all its files or of none, and nothing else about them. */
class FixWritingTest {
    private static final String LOOSE = "struct s { char a; long b; char c; };\n";
    private static final int MANY = 2000;

    @TempDir
    Path folder;

    private static Truesize.Run fix(Object... args) {
        return Truesize.run("audit", "--fix", "--target", "arm64-macos", List.of(args));
    }

    @Test
    void aReportThatCannotBeWrittenChangesNoSource() {
        Path file = Tools.write(folder.resolve("s.h"), LOOSE);
        assertThat(fix(file, "--output", folder.resolve("missing/report.txt")).refusal())
                .contains("cannot write");
        assertThat(file).hasContent(LOOSE);
        assertThat(Tools.filesUnder(folder)).containsExactly(file);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void ownerModeAndLinksAreKept(boolean hardLink) throws IOException {
        Path file = Tools.write(folder.resolve("real/s.h"), LOOSE);
        Path link = folder.resolve("s.h");
        if (hardLink) {
            Files.createLink(link, file);
        } else {
            Files.createSymbolicLink(link, file);
        }
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
        if (Files.getAttribute(file, "unix:uid").equals(0)) {
            Files.setAttribute(file, "unix:uid", 1234);
            Files.setAttribute(file, "unix:gid", 5678);
        }
        Map<String, Object> before = Files.readAttributes(file, "unix:uid,gid,mode,nlink");

        fix(link).exits(0);

        assertThat(Tools.read(file)).isNotEqualTo(LOOSE);
        assertThat(Files.isSameFile(link, file)).isTrue();
        assertThat(Files.readAttributes(file, "unix:uid,gid,mode,nlink")).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"use.txt", "use.h"})
    void aSourceThatIsALinkIsReadWhateverItsFileIsCalled(String name) throws IOException {
        Tools.write(folder.resolve("s.h"), LOOSE);
        Tools.write(folder.resolve("m.c"), "#include \"s.h\"\nint main(void) {}\n");
        Files.createSymbolicLink(
                folder.resolve("use.c"),
                Tools.write(folder.resolve(name), "#include \"s.h\"\nstruct s v = {1, 2, 3};\n"));

        assertThat(fix(folder).text()).contains("would break", "use.c:2");
    }

    @Test
    void aReportIsWrittenThroughALinkToANewFile() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("report.txt"));

        fix(Tools.write(folder.resolve("s.h"), LOOSE), "--output", link).exits(0);

        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("report.txt")).content().contains("1 type reordered");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b.h", "a\tb.h", "a\\b \"c\".h"})
    void aPatchAppliesWhateverItsFileIsCalled(String name) {
        Path file = Tools.write(folder.resolve(name), LOOSE);
        Path patch = folder.resolve("p.diff");

        Truesize.run("audit", file, "--format", "diff", "--output", patch).exits(0);
        Tools.succeed(Tools.program("patch"), "-d", "/", "-p1", "-i", patch);

        assertThat(Tools.read(file)).isNotEqualTo(LOOSE).hasSameSizeAs(LOOSE);
    }

    @Test
    void aReadOnlyFileIsLeftAloneAndTheOthersAreFixed() throws IOException {
        Path locked = Tools.write(folder.resolve("locked.h"), LOOSE);
        Path open = Tools.write(folder.resolve("open.h"), LOOSE.replace("struct s", "struct t"));
        Files.setPosixFilePermissions(locked, PosixFilePermissions.fromString("r--r--r--"));
        assertThat(fix(locked, open).exits(0).text()).contains("its file is read-only", "1 type reordered");
        assertThat(locked).hasContent(LOOSE);
    }

    @Test
    void aLinkedFolderIsFixedLikeAnyOther() throws IOException {
        Path header = Tools.write(folder.resolve("real/s.h"), "#pragma once\n" + LOOSE);
        Tools.write(folder.resolve("real/m.c"), "#include \"s.h\"\n#include \"../real/s.h\"\nstatic struct s v;\n");
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("real"));
        assertThat(fix(link).exits(0).text()).contains("1 type reordered");
        assertThat(Tools.read(header)).doesNotContain(LOOSE);
    }

    @Test
    void aFileThatCannotBePutInPlaceUndoesThoseBeforeIt() {
        Path first = Tools.write(folder.resolve("first"), "old");
        Path second = folder.resolve("second");
        Map<Path, byte[]> files = new LinkedHashMap<>();
        List.of(first, second).forEach(file -> files.put(file, new byte[] {'n', 'e', 'w', '!'}));
        assertThatThrownBy(() -> Output.toFiles(files, () -> Tools.write(second.resolve("in the way"), "")))
                .isInstanceOf(UncheckedIOException.class);
        assertThat(first).hasContent("old");
    }

    @Test
    void aSignalDuringTheWriteLeavesAllFilesChanged() throws IOException, InterruptedException {
        for (int i = 0; i < MANY; i++) {
            Tools.write(folder.resolve("f" + i), "old");
        }
        Process writer = new ProcessBuilder(
                        Tools.java().toString(),
                        "-cp",
                        Tools.origin(Output.class) + ":" + Tools.origin(Writer.class),
                        Writer.class.getName(),
                        folder.toString())
                .inheritIO()
                .start();
        while (writer.isAlive() && Tools.read(folder.resolve("f0")).equals("old")) {
            Thread.sleep(1);
        }
        writer.destroy();
        writer.waitFor();
        assertThat(Tools.filesUnder(folder))
                .hasSize(MANY)
                .allMatch(file -> Tools.read(file).equals("!"));
    }

    /** A program that replaces many files. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] args) {
            Map<Path, byte[]> files = new LinkedHashMap<>();
            for (int i = 0; i < MANY; i++) {
                files.put(Path.of(args[0], "f" + i), new byte[] {'!'});
            }
            Output.toFiles(files);
        }
    }

    @Test
    void extendedAttributesStay() throws IOException {
        Path file = Tools.write(folder.resolve("s.h"), "struct s { char a; long b; char c; };\n");
        Tools.need(
                Files.getFileStore(file).supportsFileAttributeView("user"), "a file system with extended attributes");
        Files.setAttribute(file, "user:origin", new byte[] {7});

        assertThat(Truesize.run("audit", file, "--fix").text()).contains("1 type reordered");
        assertThat((byte[]) Files.getAttribute(file, "user:origin")).containsExactly(7);
    }
}
