package dev.truesize.show;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.verify.random.RandomObjCClasses;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Classes through {@code show} and {@code classes}. Expected sizes are published ones, or clang's. */
class ObjectsTest {
    @TempDir
    Path folder;

    private static JsonObject show(String source, String name, Object... more) {
        return Truesize.pipe(source, "show", "-", "--format", "json", List.of(more))
                .exits(0)
                .type(name);
    }

    @ParameterizedTest
    @CsvSource({
        "NSObject, 8, 8, 16",
        "TwoInts, 16, 16, 16",
        "ThreeInts, 20, 24, 32",
        "OneObject, 16, 16, 16",
        "OneInt, 12, 16, 16",
        "ThirtyBytes, 32, 32, 32",
        "FortyBytes, 40, 40, 48",
        "PastSmallClasses, 136, 136, 160",
        "Sliding, 32, 32, 32"
    })
    void theTutorialsClassesInTheBuiltInSuite(String name, int used, int instanceSize, int mallocSize) {
        JsonObject type = show(
                Toolchain.nativeText("suite/classes.m"),
                name,
                "--type",
                name,
                "--target",
                "arm64-macos",
                "--allocator",
                "xzone");
        assertThat(Stream.of("size", "instanceSize", "mallocSize")
                        .map(key -> type.get(key).getAsInt()))
                .containsExactly(used, instanceSize, mallocSize);
    }

    static List<List<String>> publishedClasses() {
        return Tools.table("published-observations.tsv").stream()
                .filter(row -> row.get(0).matches("class_getInstanceSize|object_malloc_size|ivar_offsets")
                        && row.get(1).contains("NSObject"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("publishedClasses")
    void publishedObservations(List<String> row) {
        String described = row.get(1).replace("nine id ivars", "id; ".repeat(9));
        StringBuilder source = new StringBuilder("#import <Foundation/Foundation.h>\n");
        String last = "NSObject";
        int members = 0;
        for (MatchResult one : Pattern.compile("(\\w) : (\\w+)(?: \\{(.*?)}|, properties (.*))")
                .matcher(described)
                .results()
                .toList()) {
            last = one.group(1);
            boolean ivars = one.group(3) != null;
            source.append("@interface %s : %s %s".formatted(last, one.group(2), ivars ? "{" : ""));
            for (String type : one.group(ivars ? 3 : 4).strip().split("[;,] *", 0)) {
                source.append(ivars ? "" : "@property ")
                        .append(type)
                        .append(" m")
                        .append(members++)
                        .append(";\n");
            }
            source.append(ivars ? "}" : "").append(" @end\n");
        }
        JsonObject type = show(source.toString(), last, "--type", last, "--target", "arm64-ios");
        String predicted =
                switch (row.get(0)) {
                    case "ivar_offsets" ->
                        Truesize.offsets(type).stream().map(String::valueOf).collect(joining(","));
                    case "object_malloc_size" -> type.get("mallocSize").getAsString();
                    default -> type.get("instanceSize").getAsString();
                };
        assertThat(predicted).isEqualTo(row.get(2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "#import <Foundation/Foundation.h>\n",
                "#import <UIKit/UIKit.h>\n",
                "@import UIKit;\n",
                "\uFEFF// 学生\r\n"
            })
    void ordinaryCodeNeedsNoSetUp(String head) {
        Tools.needLinux();
        JsonObject card = show(head + """
            NS_ASSUME_NONNULL_BEGIN
            typedef NS_ENUM(NSInteger, Suit) { Hearts };
            typedef NS_OPTIONS(uint8_t, Marks) { Bent = 1 };
            @interface Card : NSObject <NSCopying, CardSource>
            @property(nonatomic, copy, nullable) NSArray<NSString *> *names;
            @property(nonatomic) CGRect frame;
            @property(nonatomic, weak) id<CardDelegate> delegate;
            @property(nonatomic, copy) void (^done)(BOOL);
            @property(nonatomic) Suit suit;
            @property(nonatomic) Marks marks;
            @property(nonatomic) NSRange range;
            @property(nonatomic, strong) Deck *deck;
            @end
            NS_ASSUME_NONNULL_END
            @implementation Card
            - (void)draw { [[Missing shared] paint:UnknownFunction(self.frame)]; }
            @end
            """, "Card", "--target", "arm64-ios", "--", "-fobjc-arc");
        assertThat(Truesize.offsets(card)).containsExactly(8, 16, 24, 32, 40, 48, 56, 72);
    }

    @Test
    void aFilterChangesNoLayout() {
        Tools.write(folder.resolve("Base.h"), "#import <Foundation/Foundation.h>\n@interface Base : NSObject @end");
        Path base = Tools.write(
                folder.resolve("Base.m"),
                "#import \"Base.h\"\n@implementation Base { char _buffer[100]; } @end\n@interface Other : NSObject @end");
        Path sub = Tools.write(
                folder.resolve("Sub.m"),
                "#import \"Base.h\"\n@interface Sub : Base\n@property int x;\n@end\n@implementation Sub @end");
        for (List<Path> input : List.of(List.of(base, sub), List.of(folder))) {
            Truesize.Run run = Truesize.run("show", input, "--type", "Sub", "--target", "arm64-ios", "--format", "json")
                    .exits(0);
            assertThat(Truesize.offsets(run.type("Sub"))).containsExactly(108);
            assertThat(Truesize.objects(run.target(0), "types")).hasSize(1);
        }
    }

    @Test
    void whatTheRealSdkDeclaresDecidesTheIvars() {
        Tools.needLinux();
        JsonObject cell = show("""
            #import <UIKit/UIKit.h>
            typedef void (^Done)(AVPlayerStatus status, int, PHAssetMediaType);
            @interface Cell : UICollectionViewCell <UIApplicationDelegate>
            @property(nonatomic, strong) UIColor *backgroundColor;
            @property(nonatomic) int computed;
            @property(nonatomic, copy) Done done;
            @property(nonatomic, copy) void (^changed)(MKMapType);
            #if __IPHONE_OS_VERSION_MAX_ALLOWED >= __IPHONE_13_0 && __IPHONE_OS_VERSION_MIN_REQUIRED >= 130000
            @property(nonatomic) CMTime time;
            #endif
            @end
            @implementation Cell
            @dynamic layer, traitCollection, computed,
                safeAreaInsets;
            @synthesize window = _window;
            @end
            """, "Cell", "--target", "arm64-ios");
        assertThat(Truesize.objects(cell, "fields"))
                .map(ivar -> ivar.get("name").getAsString())
                .containsExactly("_window", "_done", "_changed", "_time");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "@interface A : NSObject { void (^_block)(Mystery); Mystery _value; } @end|the size of Mystery is unknown",
                "@interface A : UIView @end @implementation A @synthesize inputView; @end|declare it in a class extension"
            })
    void whatCouldChangeALayoutMakesItInexact(String source, String advice) {
        Tools.needLinux();
        assertThat(Truesize.pipe(source, "show", "-").exits(0).text()).contains("NOT EXACT", advice);
    }

    @Test
    void aFrameworkSuperclassIsNeverGuessed() {
        String source = "@interface Badge : UIView { char _kind; double _radius; } @end";
        JsonObject unknown = show(source, "Badge", "--target", "arm64-ios");
        assertThat(Stream.of("size", "instanceSize", "mallocSize").map(unknown::get))
                .allMatch(JsonElement::isJsonNull);
        assertThat(Truesize.pipe(source, "show", "-", "--target", "arm64-ios").out())
                .containsPattern("\\+8 +8 +double")
                .contains("--superclass-size UIView=N");
        assertThat(Truesize.offsets(show(source, "Badge", "--target", "arm64-ios", "--superclass-size", "UIView=404")))
                .containsExactly(408, 416);
        assertThat(Truesize.pipe(source, "show", "-", "--target", "arm64-ios", "--superclass-size", "UIVeiw=404")
                        .refusal())
                .contains("Did you mean 'UIView'?");
    }

    @Test
    void ivarsSlideAcrossFiles() {
        Tools.write(folder.resolve("A.h"), "@interface A : NSObject @end\n");
        Path parent = Tools.write(folder.resolve("A.m"), "#import \"A.h\"\n@implementation A { int _hidden; } @end\n");
        Path child = Tools.write(
                folder.resolve("B b.m"),
                "#import \"A.h\"\n@interface B : A { char _c; double _d; } @end\n@implementation B @end\n");
        assertThat(Truesize.offsets(
                        Truesize.run("show", child, parent, "--format", "json").type("B")))
                .containsExactly(16, 24);
        assertThat(Truesize.run("show", child).text()).contains("NOT EXACT: it inherits from A");
    }

    @ParameterizedTest
    @CsvSource({"4072, 0, 4080", "4073, 0, 4088", "0, 9, 32"})
    void theFastPathRoundsItsRequestAndTheSlowPathDoesNot(int bytes, int extra, int request) {
        assertThat(show(
                                "@interface A : NSObject { char _b[" + bytes + "]; } @end",
                                "A",
                                "--target",
                                "arm64-ios",
                                "--extra-bytes",
                                extra)
                        .get("request")
                        .getAsInt())
                .isEqualTo(request);
    }

    @Test
    void aCppIvarIsMarkedAsSizedByTheCompiler() {
        Path file = Tools.write(
                folder.resolve("a.mm"),
                "class Engine { virtual void run(); int rpm; };\n@interface Car : NSObject { Engine _engine; } @end");
        assertThat(Truesize.run("show", file).exits(0).out())
                .containsPattern("16 +Engine +_engine +sized by the compiler");
    }

    @Test
    void theFlatStructCompilesToTheSameOffsets() {
        Path classes = Tools.write(
                folder.resolve("random.m"), new RandomObjCClasses(7, Targets.ARM64_IOS, Tools.dialect()).source(60));
        Path structs = Tools.write(
                folder.resolve("flat.h"),
                Truesize.run("show", classes, "--impl", "--target", "arm64-ios")
                        .exits(0)
                        .out());
        StringBuilder checks = new StringBuilder("#include \"" + structs + "\"\n");
        for (JsonObject type : Truesize.objects(
                Truesize.run("show", classes, "--type", "C*", "--target", "arm64-ios", "--format", "json")
                        .target(0),
                "types")) {
            Truesize.objects(type, "fields").stream()
                    .filter(field -> !field.has("bitField"))
                    .forEach(field ->
                            checks.append("_Static_assert(__builtin_offsetof(struct %s_IMPL, %s) * 8 == %s, \"\");\n"
                                    .formatted(
                                            type.get("name").getAsString(),
                                            field.get("name").getAsString(),
                                            field.get("bitOffset"))));
        }
        assertThat(checks.toString().lines()).hasSizeGreaterThan(300);
        Tools.clang(
                Targets.ARM64_IOS, "-w", "-fsyntax-only", Tools.write(folder.resolve("check.c"), checks.toString()));
    }

    @Test
    void theRootMetaclassIsItsOwnClassAndInheritsFromTheRoot() {
        JsonObject target =
                Truesize.run("classes", "examples/Person.m", "--format", "json").target(0);
        JsonObject root = Truesize.find(target, "classes", "name", "NSObject").getAsJsonObject("metaclass");
        assertThat(List.of(root.get("isa").getAsString(), root.get("superclass").getAsString()))
                .containsExactly("metaclass NSObject", "class NSObject");
        JsonObject person = Truesize.find(target, "classes", "name", "Person");
        assertThat(person.getAsJsonObject("metaclass").get("classMethods").toString())
                .isEqualTo("[\"newborn\"]");
        assertThat(person.getAsJsonObject("class").toString())
                .contains("NSCopying", "setAge:")
                .doesNotContain("newborn");
    }

    @Test
    void graphvizTakesTheGraph() {
        Path graph = Tools.write(
                folder.resolve("g.dot"),
                Truesize.run("classes", "examples/Person.m", "--format", "dot")
                        .exits(0)
                        .out());
        assertThat(Tools.succeed(Tools.program("dot"), "-Tplain", graph))
                .contains("edge \"metaclass Student\" \"metaclass NSObject\"");
    }
}
