package dev.truesize.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.binding.SourceName;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.read.ClassPathReader;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Released bindings that are no FFM. */
class JnaAndLwjglTest {
    private static List<Path> jna() {
        return List.of(Tools.corpus("jna"), Tools.corpus("jna-platform"));
    }

    private static List<String> errors(String header, List<Path> jars, Object... more) {
        return Truesize.objects(
                        Truesize.pipe(
                                        header,
                                        "check",
                                        "-",
                                        "-cp",
                                        jars.stream().map(Path::toString).collect(joining(File.pathSeparator)),
                                        "--format",
                                        "json",
                                        List.of(more))
                                .exits(1)
                                .json(),
                        "findings")
                .stream()
                .filter(one -> one.get("severity").getAsString().equals("error"))
                .map(one -> one.get("target").getAsString() + " "
                        + SourceName.withoutPackage(one.get("layout").getAsString()) + ": "
                        + one.get("message").getAsString())
                .toList();
    }

    @Test
    void ourReadingIsTheRealJnasOnThisMachine() throws Exception {
        List<JavaClass> structures = ClassPathReader.scan(jna()).stream()
                .filter(one -> one.role() == JavaClass.Role.JNA_STRUCTURE
                        && one.name().matches(".*\\.(linux|unix|mac)\\..*|.*\\.Win(Def|NT|User)\\$.*"))
                .toList();
        LoadedBindings read =
                Tools.with(toolchain -> ClassPathReader.load(jna(), structures, Tools.HOST, toolchain.workspace()));
        List<LoadedBindings.Layout> layouts =
                read.layouts().stream().filter(one -> one.layout() != null).toList();
        assertThat(layouts).hasSizeGreaterThan(150);

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {jna().get(0).toUri().toURL(), jna().get(1).toUri().toURL()})) {
            Class<?> structure = loader.loadClass("com.sun.jna.Structure");
            Method offset = structure.getDeclaredMethod("fieldOffset", String.class);
            offset.setAccessible(true);
            int compared = 0;
            for (LoadedBindings.Layout ours : layouts) {
                Object real;
                try {
                    real = loader.loadClass(ours.source()).getConstructor().newInstance();
                } catch (ReflectiveOperationException | LinkageError _) {
                    // It needs a library of another system.
                    continue;
                }
                compared++;
                assertThat(structure.getMethod("size").invoke(real))
                        .as(ours.source())
                        .isEqualTo((int) ours.layout().size());
                for (JavaLayout.Member member : ours.layout().placedAt(0)) {
                    if (member.layout().name() != null) {
                        assertThat(offset.invoke(real, member.layout().name()))
                                .as(ours.source())
                                .isEqualTo((int) member.offset());
                    }
                }
            }
            assertThat(compared).isGreaterThan(100);
        }
    }

    @Test
    void onWindowsOnlyTheWrongPointeesAreErrors() {
        Tools.installed("/usr/share/mingw-w64/include/windows.h", "mingw-w64-common");

        assertThat(errors(
                        "#define UNICODE\n#include <windows.h>",
                        jna(),
                        "--target",
                        "x86_64-windows",
                        "--only",
                        "calls"))
                .anyMatch(error -> error.contains("ReadProcessMemory: Java has IntByReference, and C has SIZE_T *"))
                .noneMatch(error -> error.contains("RegSetValueEx") || error.contains("StartService"));
    }

    @Test
    void theKnownFaultsOnLinuxAreFound() {
        Targets.MAIN.forEach(Tools::needHeaders);

        assertThat(errors(
                        "#define _GNU_SOURCE\n#include <fcntl.h>\n#include <sys/mman.h>\n#include <sys/epoll.h>",
                        List.of(jna().get(0), jna().get(1), Tools.corpus("lwjgl")),
                        "--target",
                        "x86_64-linux,arm64-linux"))
                .contains(
                        "x86_64-linux Mman#MS_SYNC: Java has 2, and C has 4",
                        "x86_64-linux EpollEvent: Java has it at 8, and C at 4",
                        "arm64-linux Fcntl#O_DIRECT: Java has 16384 (0x4000), and C has 65536 (0x10000)")
                .noneMatch(error ->
                        error.startsWith("arm64-linux EpollEvent") || error.startsWith("x86_64-linux Fcntl#O_DIRECT"));
    }

    @Test
    @Tag("thorough")
    void theKnownFaultsOnWindowsAreFound() {
        Tools.installed("/usr/share/mingw-w64/include/windows.h", "mingw-w64-common");

        assertThat(errors("#include <windows.h>", jna(), "--target", "x86_64-windows"))
                .contains("x86_64-windows WinBase$FILE_STANDARD_INFO: Java has it at 24, and C at 21")
                .anyMatch(error -> error.contains("Advapi32#RegQueryValueEx"))
                .anyMatch(error -> error.contains("with -DUNICODE"));
    }
}
