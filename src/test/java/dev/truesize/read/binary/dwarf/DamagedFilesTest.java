package dev.truesize.read.binary.dwarf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.audit.Audit;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.compiler.CompilerCheck;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.model.InputException;
import dev.truesize.report.Style;
import dev.truesize.report.sheet.SheetOptions;
import dev.truesize.show.ShowText;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import dev.truesize.testing.Effort;
import dev.truesize.testing.Tools;
import dev.truesize.toolchain.process.Parallel;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever bytes a file has, it is read or refused with a message. */
class DamagedFilesTest {
    private static final String CLASSES = """
namespace n { struct V { virtual ~V() {} int v; }; template <class T> struct A : virtual V { T t[3]; int V::*p; unsigned b : 3; };
struct E {}; struct D : A<short>, E { void (*f)(int, ...); enum { X } e; } d; }
""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x86_64-linux-gnu -gdwarf-5",
                "s390x-linux-gnu -gdwarf-3",
                "arm64-apple-macos11 -gdwarf-4",
                "i686-linux-gnu -gdwarf-4 -fdebug-types-section",
                "aarch64-linux-gnu -g -gz"
            })
    void mutations(String flags) throws IOException {
        Path object = folder.resolve("t.o");
        Tools.succeed(
                Tools.clang().executable(),
                List.of(("--target=" + flags).split(" ")),
                "-c",
                Tools.write(folder.resolve("t.cpp"), CLASSES),
                "-o",
                object);
        byte[] whole = Files.readAllBytes(object);
        Random random = new Random(flags.hashCode());
        int rounds = Effort.of(600, 20_000);
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            byte[] damaged = round % 10 == 0 ? Arrays.copyOf(whole, random.nextInt(whole.length) + 1) : whole.clone();
            for (int changes = 1 + random.nextInt(6); changes > 0; changes--) {
                damaged[random.nextInt(damaged.length)] =
                        (byte) (random.nextBoolean() ? random.nextInt(256) : random.nextInt(3) - 1);
            }
            refused += Parallel.start(() -> isRefused(object, damaged)).get() ? 1 : 0;
        }
        assertThat(refused).isBetween(rounds / 20, rounds - rounds / 20);
    }

    /** Any exception but the one for bad input fails the test. */
    private boolean isRefused(Path name, byte[] content) {
        try {
            DebugInfoReader reader = new DebugInfoReader(folder);
            MemorySegment file = Arena.ofAuto().allocateFrom(ValueLayout.JAVA_BYTE, content);
            reader.add(name, () -> file);
            for (Target target : reader.targets()) {
                Layouts layouts = new Layouts(Abi.of(target));
                Prediction prediction = Prediction.of(
                        layouts,
                        null,
                        CompilerCheck.apply(reader.read(target), layouts, reader.figures(target)),
                        ObjCClassLayouts.Assumptions.NONE);
                new ShowText(new PrintWriter(Writer.nullWriter()), Style.PLAIN, new SheetOptions(true, true))
                        .print(List.of(prediction));
                Audit.of(List.of(prediction), null, List.of());
            }
            return false;
        } catch (InputException _) {
            return true;
        }
    }
}
