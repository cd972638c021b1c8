package dev.truesize.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.testing.browser.InBrowsers;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The page claims no more than the text does. */
class PageCaveatsTest extends InBrowsers {
    @Test
    void anAuditCountsEachTypeOnceAndSaysWhyNoOrderWasTried() {
        Path source = Tools.write(folder.resolve("s.c"), """
            struct loose { char a; long b; char c; long d; char e; } loose;
            struct tight { long a; } tight;
            struct __attribute__((packed)) wire { char a; long b; } wire;
            struct device { volatile char a; volatile int b; volatile char c; } device;
            """);
        Path object = folder.resolve("s.o");
        Tools.clang(Targets.X86_64_LINUX, "-g", "-c", source, "-o", object);
        browser.open(Truesize.run("audit", object, "--format", "html").out());

        assertThat(browser.texts("#overview > :first-child"))
                .containsExactly("4 types: smaller block (1), no order is smaller (1), no order tried (2)");
        browser.click("#tally a:last-child");
        assertThat(browser.texts("#list code")).containsExactlyInAnyOrder("struct wire", "struct device");
        browser.type("/wire");
        assertThat(browser.texts(".outcome, #why"))
                .containsExactly(
                        "No order tried on x86_64-linux",
                        "No other order was tried: the model does not reproduce the compiler's layout, which may be packed.");
    }

    @Test
    void aGuessedSuperclassIsMarkedAndTheCaveatsComeFirst() {
        browser.open(Truesize.run("show", "examples/Shapes.m", "--target", "arm64-ios", "--format", "html")
                .out());
        browser.type("/class Badge");

        assertThat(browser.texts(".lineage li"))
                .containsExactly(
                        "NSObject, the root class",
                        "UIView: not declared here; its superclass is assumed to be NSObject",
                        "Badge, subclass of UIView");
        assertThat(browser.texts("svg text.assumed")).hasSize(2);
        assertThat(browser.texts("#list .marks")).containsExactly("not exact");
        assertThat(browser.texts("h2 + p + .notes p").getFirst()).startsWith("NOT EXACT");
    }

    @Test
    void thePageHasEachSentenceThatTheTextHasBetweenTheMapAndTheSizes() {
        String source = "struct s { char a; long b; char c; };";
        browser.open(Truesize.pipe(source, "show", "-", "--target", "arm64-macos", "--explain", "--format", "html")
                .out());

        assertThat(browser.texts(".notes p")).hasSizeGreaterThan(1);
        assertThat(Truesize.pipe(source, "show", "-", "--target", "arm64-macos", "--explain")
                        .text())
                .contains(String.join(" ", browser.texts(".notes p, .notes ~ .cards .card:has(.map) > h4 + p")));
    }

    @Test
    void falseSharingIsShownOnItsType() {
        String source = "struct calm { int a; }; struct queue { _Atomic long head; char pad[32]; _Atomic long tail; };";
        browser.open(Truesize.pipe(source, "audit", "-", "--target", "x86_64-linux", "--format", "html")
                .out());
        browser.pick("#filter", "false sharing");

        assertThat(browser.texts("#list code")).containsExactly("struct queue");
        assertThat(browser.texts(".notes p")).singleElement().asString().contains("head at 0 and tail at 40 share");
    }

    @Test
    void aDerivedClassShowsItsBasesByNameWithTheirTablePointers() {
        Path file = Tools.write(folder.resolve("s.cpp"), """
            struct Person { virtual ~Person(); int age; };
            struct Plain { long id; };
            struct Pupil : Person, Plain {};
            struct Student : Pupil { char grade; };
            """);
        browser.open(Truesize.run("show", file, "--target", "x86_64-linux", "--format", "html")
                .out());
        browser.type("/class Student");

        assertThat(browser.texts(".members td:nth-child(4)"))
                .containsExactly(
                        "Pupil (base)",
                        "Person (base)",
                        "(vtable pointer)",
                        "age",
                        "(hole)",
                        "Plain (base)",
                        "id",
                        "grade",
                        "(tail padding)");
        assertThat(browser.texts(".map .INHERITED"))
                .containsExactlyInAnyOrder("(vtable pointer) of Person", "age of Person", "id of Plain");
        assertThat(browser.texts(".members a")).containsExactly("Pupil", "Person", "Plain");
    }

    @Test
    void searchCoversEveryTargetAndNamesakesShowTheirFiles() {
        Path first =
                Tools.write(folder.resolve("a.c"), "struct node { int a;\n#ifdef __linux__\nint futex;\n#endif\n};");
        Path second = Tools.write(folder.resolve("b.c"), "struct node { long b; }; struct other { int c; };");
        browser.open(Truesize.run("show", first, second, "--target", "arm64-macos,x86_64-linux", "--format", "html")
                .out());

        assertThat(browser.texts("#list .file")).containsExactly(first + ":1", second + ":1");
        browser.type("/futex");
        assertThat(browser.texts("#list .file")).containsExactly(first + ":1");
    }

    @Test
    void aVerificationSaysOfEachTypeWhatWasLeftOut() {
        browser.open(Truesize.run("verify", "examples/Shapes.m", "--target", "arm64-ios", "--format", "html")
                .out());
        browser.type("/Badge");

        assertThat(browser.texts("#checks .marks"))
                .anyMatch(line -> line.startsWith("not compared") && line.contains("UIView"));
    }
}
