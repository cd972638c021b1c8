package dev.truesize.read.binary.objc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.layout.Prediction;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.model.declared.Selection;
import dev.truesize.read.binary.CompiledInput;
import dev.truesize.read.binary.container.Inventory;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Libraries that Apple's own compiler and linker built. The expected figures were read with another reader. */
class AppleBinariesTest {
    private static final List<String> JARS = List.of(
            "javafx-graphics-mac-aarch64",
            "javafx-media-mac-aarch64",
            "lwjgl-sdl-natives-macos-arm64",
            "lwjgl-glfw-natives-macos-arm64",
            "lwjgl-vulkan-natives-macos-arm64",
            "flatlaf",
            "skiko-awt-runtime-macos-arm64",
            "jogl-all-natives-macosx-universal",
            "javafx-graphics-mac");
    private static final Map<Target, Map<String, Prediction>> READ = new HashMap<>();

    @TempDir
    static Path folder;

    @BeforeAll
    static void readAll() throws IOException {
        for (String jar : JARS) {
            try (ZipFile zip = new ZipFile(Tools.corpus(jar).toFile())) {
                for (ZipEntry entry : zip.stream()
                        .filter(one -> one.getName().endsWith(".dylib")
                                && !one.getName().contains("_async"))
                        .toList()) {
                    Path file = Files.createDirectories(folder.resolve(jar))
                            .resolve(Path.of(entry.getName()).getFileName());
                    Files.copy(zip.getInputStream(entry), file);
                    CompiledInput binaries =
                            new CompiledInput(Inventory.of(file), _ -> true, List.of(new ObjCReader()));
                    binaries.targets()
                            .forEach(target -> READ.computeIfAbsent(target, _ -> new TreeMap<>())
                                    .put(
                                            file.getFileName().toString(),
                                            Prediction.of(
                                                    Abi.of(target),
                                                    null,
                                                    binaries.read(target, Selection.ALL)
                                                            .declarations())));
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "libglass, 40, 136",
        "libprism_mtl, 10, 116",
        "libjfxmedia, 4, 12",
        "libjfxmedia_avf, 2, 31",
        "libSDL3, 19, 104",
        "libglfw, 5, 4",
        "libMoltenVK, 1, 3",
        "libflatlaf-macos-arm64, 3, 10",
        "libskiko-macos-arm64, 6, 21",
        "libjogl_desktop, 3, 30",
        "libnewt_head, 2, 20",
        "libnativewindow_macosx, 2, 6"
    })
    void readsEveryClassAndIvar(String library, int classes, int ivars) {
        List<ObjCClassLayout> listed =
                READ.get(Targets.ARM64_MACOS).get(library + ".dylib").classes().listed();
        assertThat(listed).hasSize(classes);
        assertThat(listed.stream().flatMap(one -> one.ivars().stream())).hasSize(ivars);
    }

    @ParameterizedTest
    @CsvSource({
        "GlassCGLFrameBufferObject, NSObject, 8, 29, 8 12 16 20 24 28",
        "WindowData, NSObject, 8, 40, 8 12 16 24 32",
        "SDL3_RumbleMotor, NSObject, 8, 32, 8 16 24",
        "MetalContext, NSObject, 16, 496, 16 80 144",
        "MetalRTTexture, MetalTexture, 56, 114, 56 64",
        "GLFWContentView, NSView, 8, 32, 8 16 24"
    })
    void readsTheStoredFigures(String name, String superclass, long start, long size, String offsets) {
        ObjCClassLayout layout = classes(Targets.ARM64_MACOS).get(name);
        assertThat(List.of(layout.declaration().superclass(), layout.compiledStart(), layout.compiledSize()))
                .containsExactly(superclass, start, size);
        assertThat(layout.ivars().stream().map(placed -> "" + placed.compiled().byteOffset()))
                .startsWith(offsets.split(" ", -1));
    }

    @Test
    void theModelReproducesEveryOffsetFromSizesAndAlignments() {
        assertThat(classes(Targets.ARM64_MACOS)).hasSize(97);
        READ.values().stream()
                .flatMap(libraries -> libraries.values().stream())
                .forEach(prediction -> prediction.classes().listed().stream()
                        .filter(stored -> !stored.ivars().isEmpty())
                        .forEach(stored -> {
                            ObjCClassLayout predicted = prediction
                                    .classes()
                                    .withIvars(
                                            stored,
                                            stored.ivars().stream()
                                                    .map(placed -> placed.ivar().field())
                                                    .toList());
                            assertThat(offsets(predicted)).as(stored.name()).isEqualTo(offsets(stored));
                            assertThat(predicted.compiledSize())
                                    .as(stored.name())
                                    .isEqualTo(stored.compiledSize());
                        }));
    }

    @Test
    void bothArchitecturesAgree() {
        Map<String, ObjCClassLayout> arm = classes(Targets.ARM64_MACOS);
        assertThat(classes(Targets.X86_64_MACOS))
                .hasSize(66)
                .allSatisfy((name, intel) -> assertThat(offsets(intel)).isEqualTo(offsets(arm.get(name))));
    }

    @Test
    void aFrameworkSuperclassLeavesTheSizeUnknownUntilItIsGiven() {
        Path glfw = folder.resolve("lwjgl-glfw-natives-macos-arm64");
        assertThat(Truesize.run("show", glfw, "--format", "json")
                        .type("GLFWContentView")
                        .get("instanceSize")
                        .isJsonNull())
                .isTrue();
        assertThat(Truesize.offsets(Truesize.run("show", glfw, "--format", "json", "--superclass-size", "NSView=530")
                        .type("GLFWContentView")))
                .containsExactly(536, 544, 552);
    }

    private static Map<String, ObjCClassLayout> classes(Target target) {
        return READ.get(target).values().stream()
                .flatMap(one -> one.classes().listed().stream())
                .collect(Collectors.toMap(ObjCClassLayout::name, one -> one));
    }

    private static List<Long> offsets(ObjCClassLayout layout) {
        return layout.ivars().stream()
                .map(placed -> placed.compiled().bitOffset())
                .toList();
    }
}
