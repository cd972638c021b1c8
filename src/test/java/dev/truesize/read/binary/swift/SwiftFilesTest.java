package dev.truesize.read.binary.swift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files that Swift's types come in, and those from which they cannot be read. */
class SwiftFilesTest {
    private static final Target MAC = Targets.ARM64_MACOS;
    private static final String ROOT_CLASS =
            "__attribute__((objc_root_class)) @interface Root { Class isa; } @end @implementation Root @end\n";

    @TempDir
    Path folder;

    @Test
    void theTypesOfSwift4AreCountedAsNotRead() {
        String compiled = assemblyOf(ROOT_CLASS);
        Path current = object("current.o", compiled);
        Truesize.run("audit", current, "--strict").exits(0);
        Path old = object("old.o", compiled.substring(0, compiled.indexOf("L_OBJC_IMAGE_INFO:")) + ".long 0, 0x640\n");
        assertThat(Truesize.run("audit", old, "--strict").exits(3).text()).contains("built before Swift 5");
    }

    @ParameterizedTest
    @CsvSource({"x86_64-linux, swift5_type_metadata", "x86_64-mingw, .sw5tymd$B"})
    void theTypesOfAnotherSystemAreCountedAsNotRead(String target, String section) {
        Tools.needBackEnd(Targets.named(target));
        Path source = Tools.write(
                folder.resolve("mixed.c"),
                "struct p { int x; } p; __attribute__((section(\"%s\"))) int record = 1;".formatted(section));
        Path object = folder.resolve("mixed.o");
        Tools.clang(Targets.named(target), "-gdwarf", "-c", source, "-o", object);
        assertThat(Truesize.run("audit", object, "--strict").exits(3).text()).contains("its Swift types are not read");
    }

    @Test
    void anObjectOfSwiftThatDeclaresNoTypeIsNoLoss() {
        Path library = archive(
                "libApp.a",
                object("types.o", new SwiftModule("App").struct("P", "x:Si").assembly()),
                object("extension.o", ".section __DATA,__objc_imageinfo\n.long 0, 0x6000740\n"));
        Truesize.run("audit", library, "--strict").exits(0);
    }

    /** An xcframework has a copy for iOS and one for tvOS, which count as one target. */
    @Test
    void twoCopiesOfAStaticLibraryHaveEachTypeOnce() {
        Path swift = object("key.o", SwiftTypesTest.withPrivateKey(new SwiftModule("App").struct("Key", "id:Sb")));
        Path objc = object("root.o", assemblyOf(ROOT_CLASS));
        Truesize.Run run = Truesize.run(
                "audit", archive("ios.a", swift, objc), archive("tvos.a", swift, objc), "--strict", "--format", "json");
        assertThat(Truesize.objects(run.exits(0).target(0), "types"))
                .extracting(type -> type.get("name").getAsString())
                .containsExactlyInAnyOrder("App.Key", "Root");
    }

    /** Swift gives an empty property the offset 0, and the linker keeps no bytes for a variable that is 0. */
    @Test
    void anIvarsOffsetMayHaveNoBytesInTheFile() {
        String assembly = assemblyOf(ROOT_CLASS
                        + "@interface Job : Root { char done; char empty[0]; } @end @implementation Job @end")
                .replace(".quad\t_OBJC_IVAR_$_Job.empty", ".quad\t_zero");
        Path file = SwiftModule.build(
                assembly + ".zerofill __DATA,__common,_gap,0x8000\n.zerofill __DATA,__common,_zero,8\n",
                folder.resolve("App"),
                MAC,
                "-fixup_chains");
        assertThat(assembly).contains("_zero");
        assertThat(Truesize.run("show", file, "--type", "Job").exits(0).text()).contains("8 1 char done", "empty");
    }

    @Test
    void anIvarNamesSwiftsClassesAndProtocolsAsSwiftDoes() {
        Path file = object("view.o", assemblyOf(ROOT_CLASS + """
            __attribute__((objc_runtime_name("_TtP3App8Delegate_"))) @protocol Delegate @end
            __attribute__((objc_runtime_name("_TtC3App5Cache"))) @interface Cache : Root @end
            @interface View : Root { id<Delegate> delegate; Cache *cache; } @end
            @implementation View @end
            """));
        assertThat(Truesize.run("show", file, "--type", "View").text())
                .contains("id<App.Delegate> delegate", "App.Cache * cache");
    }

    /** The compiler names a property's type by a function, and only a symbol has the type itself. */
    @ParameterizedTest
    @ValueSource(strings = {"Kit.framework.dSYM", "dSYMs/Kit.framework.dSYM"})
    void aDsymNearAStrippedFrameworkIsFound(String place) throws IOException {
        String assembly = new SwiftModule("Kit")
                .struct("P", SwiftModule.AT_RUN_TIME, "x:ACCESSOR")
                .assembly()
                .replace(".ascii \"ACCESSOR\"", "\"_get_type_metadata SiSg noncopyable.1\": .byte 9\n.long 0");
        Path framework = Files.createDirectory(folder.resolve("Kit.framework"));
        Path binary = SwiftModule.build(assembly, framework.resolve("Kit"), MAC, "-fixup_chains");
        Path dsym = folder.resolve("elsewhere");
        Tools.succeed(Tools.llvm("dsymutil"), binary, "-o", dsym);
        Tools.succeed(Tools.llvm("llvm-strip"), "-x", binary);
        assertThat(Truesize.run("show", framework).text()).contains("(named only at run time) x", "name its dSYM");
        Files.createDirectories(folder.resolve(place).getParent());
        Files.move(dsym, folder.resolve(place));
        assertThat(Truesize.run("show", framework).text()).contains("0 9 Int? x");
    }

    private String assemblyOf(String objectiveC) {
        Path assembly = folder.resolve("compiled.s");
        Tools.clang(MAC, "-w", "-S", Tools.write(folder.resolve("source.m"), objectiveC), "-o", assembly);
        return Tools.read(assembly);
    }

    private Path object(String name, String assembly) {
        return SwiftModule.build(assembly, folder.resolve(name), MAC, "-c");
    }

    private Path archive(String name, Path... members) {
        Path archive = folder.resolve(name);
        Tools.succeed(Tools.llvm("llvm-ar"), "rc", "--format=darwin", archive, List.of(members));
        return archive;
    }
}
