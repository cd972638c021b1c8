package dev.truesize.read.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder is read as the project that it is. Sizes are those that clang emits for the same classes. */
class FolderTest {
    private static final String FOUNDATION = "#import <Foundation/Foundation.h>\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) {
        return Tools.write(folder.resolve(name), text);
    }

    private Truesize.Run show(Object... more) {
        return Truesize.run("show", folder, "--target", "arm64-ios", "--format", "json", List.of(more))
                .exits(0);
    }

    private static void assertExact(JsonObject type, int instanceSize) {
        assertThat(type.get("exact").getAsBoolean())
                .as("%s", type.get("inexactBecause"))
                .isTrue();
        assertThat(type.get("instanceSize").getAsInt()).isEqualTo(instanceSize);
    }

    private static void assertInexact(JsonObject type, String reason) {
        assertThat(type.get("exact").getAsBoolean()).as("%s", type).isFalse();
        assertThat(type.get("inexactBecause").getAsString()).contains(reason);
    }

    @Test
    void anExcludedFolderLendsItsHeadersAndIsNotReported() {
        write("vendor/pair.h", "#include \"word.h\"\nstruct pair { char a; word b; };\n");
        write("vendor/deep/word.h", "typedef long word;\n");
        write("vendor/broken.c", "#error not read\n");
        write("vendor/View.swift", "class View {}\n");
        write("src/main.c", "#include \"pair.h\"\nstruct own { struct pair pair; char c; };\n");

        Truesize.Run run = show("--exclude", folder.resolve("vendor"));

        assertThat(Truesize.objects(run.target(0), "types")).hasSize(1);
        assertThat(run.type("struct own").get("size").getAsInt()).isEqualTo(24);
        assertThat(Truesize.objects(run.target(0), "skipped")).isEmpty();
        assertThat(run.out()).contains("--exclude left out 3 source files");
        assertThat(Truesize.run("show", folder, "--exclude", folder.resolve("vendr"))
                        .exits(2)
                        .err())
                .contains("vendr: no such file or folder");
        assertThat(Truesize.run("show", folder, "--exclude", folder).exits(2).err())
                .contains("leaves no source file");
    }

    @Test
    void aClassIsNotExactIfItsSuperclassIsImplementedInAnExcludedFile() {
        write("Pods/Base.h", FOUNDATION + "@interface Base : NSObject @end\n");
        write("Pods/Base.m", "#import \"Base.h\"\n@implementation Base { long hidden; } @end\n");
        write("App/Feed.m", "#import \"Base.h\"\n@interface Feed : Base { long a; } @end\n@implementation Feed @end\n");

        assertExact(show().type("Feed"), 24);
        assertInexact(show("--exclude", folder.resolve("Pods")).type("Feed"), "Base");
    }

    @Test
    void aFileThatTheCompilerDoesNotFinishCostsOnlyThatFile() throws IOException {
        Tools.needLinux();
        write("good.c", "struct good { int a; };\n");
        write("slow.cpp", "struct Slow { virtual ~Slow(); };\n");
        Path real = Tools.clang().executable();
        Path slow = Tools.script(
                folder.resolve(".llvm/bin/clang"),
                "case \"$*\" in *slow.cpp*) exec sleep 60;; esac\nexec '" + real + "' \"$@\"");
        Files.createSymbolicLink(
                folder.resolve(".llvm/lib"), real.resolveSibling("../lib").normalize());

        Truesize.Run run =
                Truesize.run(Truesize.hostWith("TRUESIZE_CLANG", slow), "", "audit", folder, "--timeout", "5");

        assertThat(run.exits(0).text())
                .contains("slow.cpp on ", "clang did not finish in 5 s", "1 type audited; 1 file not compared");
    }

    @Test
    void anUnknownMacroAfterTheClosingBraceMayPackTheType() {
        write("Wire.m", """
                #import <Vendor/Vendor.h>
                struct wire { char a; long b; }
                    VENDOR_PACKED;
                enum kind { ONE } __packed;
                struct tagged { enum kind kind; };
                typedef struct { char a; long b; } PLAIN_RECORD;
                struct once { char a; long b; } instance;
                """);
        Truesize.Run run = show();

        assertInexact(run.type("struct wire"), "VENDOR_PACKED");
        assertInexact(run.type("struct tagged"), "__packed");
        assertThat(run.type("PLAIN_RECORD").get("exact").getAsBoolean()).isTrue();
        assertThat(run.type("struct once").get("exact").getAsBoolean()).isTrue();
    }

    @Test
    void filesWithOneErrorShareOneLine() {
        write("good.c", "struct good { int a; };\n");
        write("a.c", "#error unconfigured\n");
        write("b.c", "\n#error unconfigured\n");

        assertThat(Truesize.run("audit", folder).exits(0).text())
                .containsOnlyOnce("unconfigured")
                .contains("a.c:1", "b.c:2");
    }

    @Test
    void findsHeadersAsXcodeWould() throws IOException {
        write("App/Support/App-Prefix.pch", FOUNDATION + "#define SLOTS 3\n");
        write("Kit/Core/Base.h", "@interface Base : NSObject { long a; } @end\n");
        write("Kit/Private/Base.m", "#import \"base.h\"\n@implementation Base { long hidden; } @end\n");
        write("App/Feed.h", "#import <Kit/Base.h>\n@interface Feed : Base { Slot slots[SLOTS]; } @end\n");
        write(
                "App/Feed.m",
                "typedef long Slot;\n#import \"Feed.h\"\n#if !__has_feature(objc_arc)\n#error no\n#endif\n@implementation Feed @end\n");
        write("App/Old.m", """
                @interface Old : NSObject @end
                @implementation Old {
                #if !__has_feature(objc_arc)
                    long count;
                #endif
                }
                - (void)drop:(NSObject *)other { [other release]; }
                @end
                """);
        Files.createSymbolicLink(folder.resolve("App/Link.h"), folder.resolve("Kit/Core/Base.h"));

        Truesize.Run run = show();

        assertExact(run.type("Base"), 24);
        assertExact(run.type("Feed"), 48);
        assertExact(run.type("Old"), 16);
        assertThat(Truesize.objects(run.target(0), "skipped")).isEmpty();
        assertThat(run.out()).contains("App-Prefix.pch as the prefix header");
        Truesize.run("verify", folder, "--target", "arm64-ios", "--strict").exits(0);
    }

    @Test
    void aClassWhoseImplementationWasNotReadIsNotExactAndPassesNothing() {
        write("Feed.h", FOUNDATION + "@interface Feed : NSObject\n@property long count;\n@end\n");
        write("Feed.m", "#import \"Feed.h\"\n#error broken\n@implementation Feed { long more[6]; } @end\n");
        write(
                "Sub.m",
                "#import \"Feed.h\"\n@interface Sub : Feed @end\n@implementation Sub @end\nstruct s { int a; };\n");

        Truesize.Run run = show();

        assertInexact(run.type("Feed"), "its @implementation was not read");
        assertInexact(run.type("Sub"), "it inherits from Feed");
        assertThat(Truesize.run("show", folder, "--target", "arm64-ios").text())
                .contains("NOT EXACT: its @implementation");
        assertThat(Truesize.run("show", folder, "--target", "arm64-ios", "--format", "html")
                        .out())
                .contains("NOT EXACT");
        Truesize.run(
                        "audit",
                        folder,
                        "--target",
                        "arm64-ios",
                        "--config",
                        write("truesize.toml", "[budget.Feed]\nsize = 32\n"))
                .exits(3);
        Path baseline = folder.resolve("baseline.json");
        Truesize.run("audit", folder, "--target", "arm64-ios", "--write-baseline", baseline);
        assertThat(Tools.read(baseline)).contains("\"struct s\": {").doesNotContain("\"Feed\": {", "\"Sub\": {");
    }

    @Test
    void theStandInSurvivesRealCodeAndSpoilsOnlyWhatItMust() {
        write("Kit.m", """
                #import <UIKit/UIKit.h>
                #import <os/lock.h>
                #import <Unknown/Unknown.h>
                #define DUMMY(name) @interface name : NSObject @end @implementation name @end
                DUMMY(Dummy)
                @interface UIImage (Tint)
                - (UIImage *)tinted:(XYBlend)mode XY_AVAILABLE(3);
                @end
                XY_SENDABLE
                @interface Fine : NSObject { os_unfair_lock lock; }
                @property(copy) XYName name XY_DEPRECATED;
                @property XYThing *thing;
                - (XYMode)modeFor:(nullable XYKey)key;
                @end
                @implementation Fine
                - (XYMode)modeFor:(XYKey)key {
                #if XY_LOGGING
                    XYLog(key);
                #endif
                    return XYModeNone;
                }
                @end
                struct holder { XYMode mode; };
                @interface Stores : NSObject { struct holder held; } @end
                @implementation Stores @end
                #if XY_WIDE
                typedef long Count;
                #define SLOTS 8
                #else
                typedef char Count;
                #define SLOTS 2
                #endif
                @interface ByTypedef : NSObject { Count count; } @end
                @implementation ByTypedef @end
                @interface ByBound : NSObject { long slots[SLOTS]; } @end
                @implementation ByBound @end
                @interface ByConstant : NSObject { long slots[XYSlotCount]; } @end
                @implementation ByConstant @end
                @interface ByBranch : NSObject
                #ifdef XY_FEATURE
                @property long extra;
                #endif
                @end
                @implementation ByBranch @end
                @interface ByGetter : NSObject
                @property(readonly) long size;
                @end
                @implementation ByGetter
                #if __has_include(<Other/Other.h>)
                - (long)size { return 1; }
                #endif
                @end
                @interface Branches : NSObject {
                #if TARGET_CPU_ARM64 && TARGET_RT_64_BIT && OS_OBJECT_USE_OBJC && CGFLOAT_IS_DOUBLE \\
                    && __IPHONE_OS_VERSION_MAX_ALLOWED >= __IPHONE_12_2 && __IPHONE_12_2 && !__has_include(<AppKit/AppKit.h>)
                    long taken;
                #endif
                }
                @end
                @implementation Branches @end
                """);

        Truesize.Run run = show();

        assertExact(run.type("Dummy"), 8);
        assertExact(run.type("Fine"), 32);
        assertExact(run.type("Branches"), 16);
        assertInexact(run.type("struct holder"), "the size of XYMode is unknown");
        assertInexact(run.type("Stores"), "the size of XYMode is unknown");
        assertInexact(run.type("ByTypedef"), "XY_WIDE");
        assertInexact(run.type("ByBound"), "XY_WIDE");
        assertInexact(run.type("ByConstant"), "XYSlotCount");
        assertInexact(run.type("ByBranch"), "XY_FEATURE");
        assertInexact(run.type("ByGetter"), "Other/Other.h");
        assertExact(show("-DXY_FEATURE").type("ByBranch"), 16);
    }

    @Test
    void twoHeadersOfOneNameGetAMessage() {
        write("a/config.h", "typedef char unit;\n");
        write("b/config.h", "typedef long unit;\n");
        write("b/src/near.c", "#include \"config.h\"\nstruct near { unit u; };\n");
        write("c/far.c", "#include \"config.h\"\nstruct far { unit u; };\n");

        Truesize.Run run = show();

        assertThat(run.out()).contains("config.h is the name of several headers");
        assertThat(run.type("struct near").get("size").getAsInt()).isEqualTo(8);
        assertThat(run.type("struct near").get("exact").getAsBoolean()).isTrue();
        assertInexact(run.type("struct far"), "choose one with -I");
        assertThat(show("-I", folder.resolve("b"))
                        .type("struct far")
                        .get("size")
                        .getAsInt())
                .isEqualTo(8);
    }

    @Test
    void nothingInAFolderVanishes(@TempDir Path outside) throws IOException {
        write(
                "a.cpp",
                "struct plain { char c; long l; };\ntemplate <class T> struct A { struct B; };\ntemplate <class T> struct A<T>::B { T x; };\n");
        write("View.swift", "class View {}\n");
        Files.createSymbolicLink(
                folder.resolve("linked.h"), Tools.write(outside.resolve("real.h"), "struct linked { int i; };\n"));
        Files.createSymbolicLink(folder.resolve("gone.h"), outside.resolve("gone.h"));
        Files.createSymbolicLink(folder.resolve("loop"), folder);

        Truesize.Run run = show();

        assertThat(run.type("struct plain").get("size").getAsInt()).isEqualTo(16);
        assertThat(run.type("struct linked").get("size").getAsInt()).isEqualTo(4);
        assertThat(run.out()).contains("1 Swift file", "it is a link to nothing");
        Truesize.run("audit", folder, "--strict").exits(3);
        assertThat(Truesize.run("show", folder.resolve("View.swift")).refusal()).contains("Mach-O");
        assertThat(Truesize.run("show", folder, "--sysroot", Files.createDirectory(outside.resolve("empty")))
                        .refusal())
                .contains("holds no headers");
    }

    @Test
    void aPrecompiledHeaderChangesNoFigure() {
        Path gnustep = Tools.installed("/usr/include/GNUstep", "libgnustep-base-dev");
        List<Path> files = IntStream.range(0, 3)
                .mapToObj(i -> write("C" + i + ".m", FOUNDATION + """
                #pragma pack(2)
                struct packed%d { char c; long l; };
                #pragma pack()
                @interface C%1$d : NSOperation { char c; NSRange range; } @end
                @implementation C%1$d @end
                """.formatted(i)))
                .toList();
        List<Object> flags =
                List.of("--format", "json", "--", "-fobjc-runtime=gcc", "-I", gnustep, "-I", Tools.gnuObjCHeaders());

        Truesize.Run together = Truesize.run("show", folder, flags).exits(0);
        Truesize.Run alone = Truesize.run("show", files.getFirst(), flags).exits(0);

        assertThat(together.type("C0")).isEqualTo(alone.type("C0"));
        assertThat(together.type("struct packed0").get("size").getAsInt()).isEqualTo(10);
    }
}
