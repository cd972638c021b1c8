package dev.truesize.read.binary.dwarf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.audit.Audit;
import dev.truesize.input.Purpose;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.compiler.CompilerCheck;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.model.InputException;
import dev.truesize.model.declared.Selection;
import dev.truesize.read.binary.CompiledInput;
import dev.truesize.read.binary.TypeReader;
import dev.truesize.read.binary.container.Inventory;
import dev.truesize.report.Style;
import dev.truesize.report.sheet.SheetOptions;
import dev.truesize.show.ShowText;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Effort;
import dev.truesize.testing.Tools;
import dev.truesize.toolchain.process.Parallel;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
                "aarch64-linux-gnu -g -gz",
                "x86_64-linux-gnu -g -gsimple-template-names"
            })
    void mutations(String flags) throws IOException {
        Tools.needBackEnd(Targets.named(flags.substring(0, flags.indexOf(' '))));
        Path object = compile(flags);
        mutate(object, flags.hashCode(), damaged -> isRefused(object, damaged));
    }

    @ParameterizedTest
    @CsvSource({
        "-gdwarf-5, t.dwo",
        "-gdwarf-4 -fdebug-types-section, t.o.dwp",
        "-gdwarf-5 -fdebug-types-section, t.o.dwp"
    })
    void mutationsOfSplitFiles(String flags, String name) throws IOException {
        Path object = compile("x86_64-linux-gnu -gsplit-dwarf " + flags);
        if (name.endsWith(".dwp")) {
            Tools.succeed(Tools.llvm("llvm-dwp"), folder.resolve("t.dwo"), "-o", folder.resolve(name));
            Files.delete(folder.resolve("t.dwo"));
        }
        mutateExternal(folder.resolve(name), object);
    }

    @Test
    void mutationsOfAPrecompiledHeader() throws IOException {
        Path header = folder.resolve("t.pch");
        List<Object> clang = List.of(Tools.clang().executable(), "--target=arm64-apple-macos11", "-g", "-gmodules");
        Tools.succeed(
                clang,
                "-xc++-header",
                Tools.write(
                        folder.resolve("t.hpp"),
                        "struct A { int a; }; typedef struct { A a; } B; struct C { B b; C *c; };"),
                "-o",
                header);
        Tools.succeed(
                clang,
                "-include-pch",
                header,
                "-c",
                Tools.write(folder.resolve("t.cpp"), "struct D : C { B d; } d;"),
                "-o",
                folder.resolve("t.o"));
        // Most of the file is clang's own syntax tree, which is not read.
        Tools.succeed(Tools.llvm("llvm-objcopy"), "--remove-section=__CLANG,__clangast", header);
        mutateExternal(header, folder.resolve("t.o"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gnu", "darwin"})
    void mutationsOfAnArchive(String format) throws IOException {
        Path archive = folder.resolve("lib.a");
        Path member = Files.move(compile("arm64-apple-macos11 -g"), folder.resolve("a member with a long name.o"));
        Tools.succeed(Tools.llvm("llvm-ar"), "rc", "--format=" + format, archive, member);
        mutate(archive, format.hashCode(), damaged -> isRefused(archive, damaged));
    }

    private Path compile(String flags) {
        Path object = folder.resolve("t.o");
        Tools.succeed(
                Tools.clang().executable(),
                List.of(("--target=" + flags).split(" ")),
                "-c",
                Tools.write(folder.resolve("t.cpp"), CLASSES),
                "-o",
                object);
        return object;
    }

    private void mutateExternal(Path external, Path object) throws IOException {
        byte[] sound = Files.readAllBytes(object);
        mutate(external, 1, damaged -> {
            try {
                // A new file, as the last round's may still be mapped.
                Files.delete(external);
                Files.write(external, damaged);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return isRefused(object, sound);
        });
    }

    private static void mutate(Path file, int seed, Predicate<byte[]> isRefused) throws IOException {
        byte[] whole = Files.readAllBytes(file);
        Random random = new Random(seed);
        int rounds = Effort.of(600, 20_000);
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            byte[] damaged = round % 10 == 0 ? Arrays.copyOf(whole, random.nextInt(whole.length) + 1) : whole.clone();
            for (int changes = 1 + random.nextInt(6); changes > 0; changes--) {
                damaged[random.nextInt(damaged.length)] =
                        (byte) (random.nextBoolean() ? random.nextInt(256) : random.nextInt(3) - 1);
            }
            refused += Parallel.start(() -> isRefused.test(damaged)).get() ? 1 : 0;
        }
        assertThat(refused).isBetween(rounds / 20, rounds - rounds / 20);
    }

    /** Returns true if the file, or a part of it, was not read. Any exception but the one for bad input fails the test. */
    private boolean isRefused(Path name, byte[] content) {
        try {

            MemorySegment file = Arena.ofAuto().allocateFrom(ValueLayout.JAVA_BYTE, content);
            CompiledInput input = new CompiledInput(
                    Inventory.of(name, () -> file), _ -> true, List.of(new DwarfReader(folder, Purpose.COMPARING)));
            boolean lost = false;
            for (Target target : input.targets()) {
                TypeReader.Types types = input.read(target, Selection.ALL);
                lost |= !types.declarations().unread().isEmpty();
                Layouts layouts = new Layouts(Abi.of(target));
                Prediction prediction = Prediction.of(
                        layouts,
                        null,
                        CompilerCheck.apply(types.declarations(), layouts, types.figures()),
                        ObjCClassLayouts.Assumptions.NONE);
                new ShowText(new PrintWriter(Writer.nullWriter()), Style.PLAIN, new SheetOptions(true, true))
                        .print(List.of(prediction));
                Audit.of(List.of(prediction), null, List.of());
            }
            return lost;
        } catch (InputException _) {
            return true;
        }
    }
}
