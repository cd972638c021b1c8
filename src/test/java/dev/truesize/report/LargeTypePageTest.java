package dev.truesize.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.testing.browser.InBrowsers;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Finding one's way in a type of hundreds of rows. */
class LargeTypePageTest extends InBrowsers {
    private static final String TASK = """
        struct timer { char armed; long when; };
        struct task {
            char state; long stack; char name[40];
            long links[2];
            %s
            int flags; struct timer timer;
            char pages[1000000];
            char last;
        };
        _Static_assert(__builtin_offsetof(struct task, links) == 56, "");
        _Static_assert(__builtin_offsetof(struct task, timer) == 1680, "");
        _Static_assert(sizeof(struct task) == 1001704, "");
        """.formatted(repeat(200, "long a_counter_with_a_long_name_%d;"));

    @Test
    void everyPlaceThatLosesBytesIsCountedAndCanBeReached() {
        openTask();
        assertThat(browser.texts(".lost"))
                .containsExactly(
                        "2 holes of 11 bytes in all; 7 bytes of tail padding; padding inside 1 member; 1 member across a cache line");
        assertThat(browser.value(
                                "[...document.querySelector('.jump select').options].map(option => option.text).join('|')")
                        .split("\\|", -1))
                .containsExactly(
                        "Go to padding (4 places)",
                        "1: hole of 7 bytes before stack",
                        "1676: hole of 4 bytes before timer",
                        "1680: 7 bytes of padding inside timer",
                        "1001697: 7 bytes of tail padding");

        for (String offset : List.of("1", "1676", "1680", "1001697", "1")) {
            browser.click(".jump .next");
            assertThat(browser.texts(".current > :first-child")).containsExactly(offset);
            assertThat(browser.isInSight(".current")).isTrue();
            assertThat(browser.isInSight(".jump .next")).isTrue();
        }
        browser.pick(".jump select", "1680");
        browser.click(".jump .previous");
        assertThat(browser.texts(".current > :first-child")).containsExactly("1676");
        browser.click(".map .PADDED");
        assertThat(browser.texts(".current > :first-child")).containsExactly("1680");
    }

    @Test
    void cacheLinesAreWhereTheTextHasThemAndALargeMemberIsFolded() {
        openTask();
        List<String> inText = Truesize.pipe(TASK, "show", "-", "--target", "x86_64-linux")
                .out()
                .lines()
                .filter(line -> line.contains("cache line"))
                .map(line -> line.replace("----", "").strip())
                .toList();
        assertThat(browser.texts("tr.boundary"))
                .startsWith("cache line at 64, inside the row above")
                .isEqualTo(inText);
        assertThat(browser.texts("td:has(.straddles)")).containsExactly("links straddles a cache line");
        assertThat(browser.texts(".map .STRADDLES")).containsExactly("links", "links");
        assertThat(browser.texts(".map .BOUNDARY > code"))
                .startsWith("64", "128")
                .endsWith("1664", "1728", "1001664");
    }

    @Test
    void backReturnsToThePlaceThatWasLeftAndEachSearchIsOneStep() {
        openTask();
        browser.click("tr:has(.padded) a");
        assertThat(browser.texts("h2")).containsExactly("struct timer");
        browser.back();
        assertThat(browser.isInSight("tr:has(.padded) a")).isTrue();
        assertThat(browser.isInSight("h2")).isFalse();

        browser.type("/armed");
        assertThat(browser.texts("h2, .found > :last-child")).containsExactly("struct timer", "armed");
        browser.back();
        assertThat(browser.texts("h2, #found")).containsExactly("2 of 2 types", "struct task");
        assertThat(browser.isInSight("tr:has(.padded) a")).isTrue();
        browser.forward();
        assertThat(browser.texts("h2")).containsExactly("struct timer");
    }

    @Test
    void onAPhoneALinkOpensAtItsTypeAndNothingIsCoveredOrCutOff() {
        String name = "a_name_so_long_that_it_is_wider_than_the_list_and_than_a_phone_as_well";
        browser.open(Truesize.pipe(
                        repeat(30, "struct s%d { int a; };") + "struct " + name + " { char a; long " + name
                                + "; char c; };",
                        "audit",
                        "-",
                        "--target",
                        "x86_64-linux",
                        "--format",
                        "html")
                .out());
        assertThat(browser.value(
                        "(name => name.scrollWidth <= name.clientWidth)(document.querySelector('#list code'))"))
                .isEqualTo("true");
        browser.click("#type-0");
        browser.resize(360, 600);
        browser.visit(browser.value("location"));

        assertThat(browser.value("Math.round($('detail').getBoundingClientRect().top)"))
                .isEqualTo("0");
        assertThat(
                        browser.value(
                                "$('copy').getBoundingClientRect().bottom <= document.querySelector('.paste pre').getBoundingClientRect().top"))
                .isEqualTo("true");
        assertThat(browser.value("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo("true");
    }

    @Test
    void everyMismatchIsListed() {
        Truesize.Run run = Truesize.pipe(
                        "struct s { char a; " + repeat(300, "long m%d;") + " };",
                        "verify",
                        "-",
                        "--target",
                        "x86_64-windows",
                        "--cc",
                        Tools.clangWith(folder, "-fpack-struct"),
                        "--format",
                        "html")
                .exits(1);
        browser.open(run.out());
        browser.click("#mismatches summary");

        List<String> lines = browser.texts("#mismatches pre").getFirst().lines().toList();
        assertThat(lines).anyMatch(line -> line.contains("member m299"));
        assertThat(browser.texts("#mismatches summary")).containsExactly("Every mismatch (" + lines.size() + ")");
        assertThat(browser.texts("#overview > .bad").getFirst()).contains(lines.size() + " mismatches");
    }

    private static void openTask() {
        browser.open(Truesize.pipe(TASK, "show", "-", "--target", "x86_64-linux", "--format", "html")
                .out());
        browser.click("#type-1");
    }

    private static String repeat(int count, String format) {
        return IntStream.range(0, count).mapToObj(format::formatted).collect(Collectors.joining());
    }
}
