package dev.truesize.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.testing.browser.Engine;
import dev.truesize.testing.browser.InBrowsers;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Uses the pages in a real browser, by clicking and typing. */
class HtmlReportTest extends InBrowsers {
    private static final String NETWORK = """
        struct addr6 { char family; long host[2]; };
        struct addr { char family; long host; };
        typedef struct addr addr_t;
        struct table { addr_t entries[10]; struct addr6 *spare; };
        struct empty {};
        struct same { int a; };
        #ifdef __APPLE__
        struct apple { int port; };
        #endif
        """;
    private static final String FIGURES = "#list code + small";

    @Test
    void anAuditLeadsWithTheSavingAndTheChangeWhichTheKeyboardCopies() {
        browser.open(Truesize.run("audit", "examples/cache.h", "--target", "arm64-macos", "--format", "html")
                .out());

        assertThat(browser.texts("h2, h2 + p + p"))
                .containsExactly("struct entry", "56 to 32 bytes, and its block from 64 to 32 on arm64-macos");
        assertThat(browser.texts("h4"))
                .containsExactly("Now, on arm64-macos", "Reordered", "Size classes of xzone, on arm64-macos");
        assertThat(browser.texts(".map .HOLE")).hasSize(3);
        browser.click("#type-0");
        browser.press("Tab");
        browser.press("Enter");
        assertThat(browser.value("""
            new Promise(function poll(done) {
              $('copy').textContent === 'Copy' ? setTimeout(poll, 20, done) : done($('copy').textContent);
            })""")).isEqualTo("Copied");
        // WebKit lets no script read the clipboard.
        if (engine != Engine.WEBKIT) {
            assertThat(browser.value("navigator.clipboard.readText()"))
                    .startsWith("struct entry {")
                    .isEqualTo(browser.texts(".paste pre").getFirst());
        }
    }

    @Test
    void aProfilesPictureLeadsToEachTypesByteMap() {
        browser.open(Truesize.run("profile", "--load", Tools.resource("formats/profile-v1.json"), "--format", "html")
                .out());

        assertThat(browser.texts("#heap > *")).hasSize(5).startsWith("advice.c:38 in main 34.4%", "struct wide 26.2%");
        browser.click("#heap a[title^='struct padded']");
        assertThat(browser.texts("h2")).containsExactly("struct padded");
        assertThat(browser.texts(".map .HOLE")).hasSize(2);
        assertThat(browser.texts("#detail > p")).anyMatch(line -> line.startsWith("To save 16,000 bytes"));
    }

    @Test
    void theBlockSavedAndTheLiveTotalAreDifferentSorts() {
        String source =
                "struct rare { char a; long b; char c; long d; char e; long f; char g; long h; char i; long j; };\nstruct common { char a; long b; char c; };";
        Path counts = Tools.write(folder.resolve("counts.csv"), "rare,1\ncommon,1000\n");
        browser.open(
                Truesize.pipe(source, "audit", "-", "--target", "arm64-macos", "--counts", counts, "--format", "html")
                        .out());

        assertThat(browser.texts(FIGURES))
                .containsExactly("saved in all 16,000, size 24, block 32", "saved in all 32, size 80, block 80");
        browser.pick("#sort", "block");
        assertThat(browser.texts(FIGURES))
                .containsExactly("block saved 32, size 80, block 80", "block saved 16, size 24, block 32");
    }

    @Test
    void aMembersTypeIsALinkThatBackUndoesAndTheAddressKeeps() {
        openNetwork();
        browser.pick("#sort", "padding");
        browser.click("#search");
        browser.type("entries");
        assertThat(browser.texts("h2")).containsExactly("struct table");

        browser.click("#detail a");
        assertThat(browser.texts("h2")).containsExactly("struct addr");
        String address = browser.value("location");
        browser.back();
        assertThat(browser.texts("h2")).containsExactly("struct table");

        browser.visit(address);
        assertThat(browser.texts("h2, #list code")).containsExactly("struct table", "struct addr");
        assertThat(browser.value("[$('search').value, $('sort').value]")).isEqualTo("entries,padding");
    }

    @Test
    void rowsShowTheFigureSortedOnForOneTargetWithNestedPaddingCounted() {
        openNetwork();
        browser.pick("#sort", "padding");
        assertThat(browser.texts("#type-0 > *"))
                .containsExactly("struct table", "padding 70, size 168, block 192", "differs between targets");
        browser.pick("#target", "i386");
        assertThat(browser.texts("#type-0 > *")).contains("padding 30, size 84, block 92");

        browser.pick("#filter", "not");
        assertThat(browser.texts("#list code, #list .marks")).containsExactly("struct apple", "only on arm64-macos");
        browser.pick("#filter", "differ");
        assertThat(browser.texts("#list code"))
                .containsExactlyInAnyOrder("struct table", "struct addr", "struct addr6");
    }

    @Test
    void aFullNameOpensThatTypeAndNoMatchSaysSo() {
        openNetwork();
        browser.type("/struct addr");
        assertThat(browser.texts("#list code, h2")).containsExactly("struct addr", "struct addr6", "struct addr");
        browser.press("ArrowDown");
        assertThat(browser.texts("h2")).containsExactly("struct addr6");

        browser.type("xyz");
        assertThat(browser.texts("#detail").getFirst()).startsWith("No type has “struct addrxyz”");
        browser.click("#detail a");
        assertThat(browser.texts("#found")).containsExactly("6 of 6 types");
    }

    @Test
    void sevenThousandTypesAreNotAllDrawnAndEachChoiceStartsAtTheTop() {
        String members = IntStream.range(0, 80).mapToObj("int f%d;"::formatted).collect(Collectors.joining());
        String source = "struct tall { " + members + " }; struct taller { " + members + " };\n"
                + IntStream.range(2, 7000)
                        .mapToObj("struct s%d { char a; long m%1$d; };\n"::formatted)
                        .collect(Collectors.joining());
        browser.open(Truesize.pipe(source, "show", "-", "--format", "html").out());
        assertThat(browser.texts("#found")).containsExactly("7,000 of 7,000 types");
        assertThat(browser.texts("#list li")).hasSizeLessThan(500);

        browser.value("scrollTo(0, 900)");
        browser.click("#type-1");
        assertThat(browser.value("Math.round($('detail').getBoundingClientRect().top)"))
                .isEqualTo("0");
        browser.click("#type-150");
        browser.pick("#sort", "size");
        assertThat(browser.value("$('list').scrollTop")).isEqualTo("0");
        browser.type("/M6999");
        assertThat(browser.texts("#found, h2")).containsExactly("1 of 7,000 types", "struct s6999");
    }

    @Test
    void aFailedVerdictLeadsWithItsCauseAndSaysWhatWasCheckedOfEachType() {
        browser.open(Truesize.pipe(
                        "struct fine { union { char a; } u; }; struct s { char a; long b; };",
                        "verify",
                        "-",
                        "--target",
                        "arm64-macos,x86_64-windows",
                        "--cc",
                        Tools.clangWith(folder, "-fpack-struct"),
                        "--format",
                        "html")
                .exits(1)
                .out());

        assertThat(browser.texts("#overview > :first-child").getFirst())
                .startsWith("FAILED")
                .contains("3 types compared");
        assertThat(browser.texts("#found")).containsExactly("3 of 3 types");
        assertThat(browser.texts("#mismatches pre")).isEmpty();
        assertThat(browser.texts("h2, #checks p"))
                .contains("struct s", "compiled: struct s: sizeof predicted 16, measured 9");
        browser.click("#type-1");
        assertThat(browser.texts("#checks p"))
                .hasSize(2)
                .allMatch(line -> line.matches(".*compiled, \\d+ figures agree.*"));
        browser.click("#glossary summary");
        assertThat(browser.texts("dt")).contains("compiled", "ffm", "skipped");

        browser.resize(360, 700);
        assertThat(
                        browser.value(
                                "[...document.querySelectorAll('.matrix td')].every(cell => cell.getBoundingClientRect().right <= innerWidth)"))
                .isEqualTo("true");
    }

    @Test
    void aClassShowsWhatItInheritsOnAPhoneTooAndTheThemeIsKept() {
        browser.open(Truesize.run("show", "examples/Person.m", "--target", "arm64-macos", "--format", "html")
                .out());
        browser.click("#type-0");
        browser.press("End");
        assertThat(browser.texts("h2")).containsExactly("Student");
        assertThat(browser.texts(".map .INHERITED")).contains("isa");
        assertThat(browser.style(".map .INHERITED", "backgroundColor"))
                .isNotEqualTo(browser.style(".map .MEMBER", "backgroundColor"));
        browser.resize(360, 700);
        assertThat(browser.texts("svg.graph, .lineage code")).containsExactly("NSObject", "Person", "Student");

        String before = browser.style("body", "backgroundColor");
        browser.click("#theme");
        browser.visit(browser.value("location"));
        assertThat(browser.style("body", "backgroundColor")).isNotEqualTo(before);
    }

    @Test
    void namesStayText() {
        Path file = Tools.write(folder.resolve("<!--<script><img src=x></script>{{data}}.h"), "struct 名 { char a; };");
        browser.open(Truesize.run("show", file, "--format", "html").out());

        assertThat(browser.texts("h2, h2 + p")).containsExactly("struct 名", file + ":1");
        assertThat(browser.value("document.querySelectorAll('img, [src]').length"))
                .isEqualTo("0");
    }

    private static void openNetwork() {
        browser.open(Truesize.pipe(NETWORK, "show", "-", "--target", "arm64-macos,i386-linux", "--format", "html")
                .out());
    }
}
