package dev.truesize.read.binary.swift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Truesize;
import dev.truesize.testing.browser.InBrowsers;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Swift's caveats in the HTML report. */
class SwiftPageTest extends InBrowsers {
    @Test
    void eachDoubtOfTheTextMarksItsTypeAndUnknownOffsetsAreNotDrawn() {
        Path file = SwiftTypesTest.app().link(folder);
        String text = Truesize.run("show", file).text();
        browser.open(Truesize.run("audit", file, "--format", "html").out());

        for (String doubt : List.of("not exact", "unconfirmed")) {
            browser.pick("#filter", doubt);
            assertThat(browser.texts("#list code")).isNotEmpty().doesNotContain("App.Item", "App.Cell");
            assertThat(browser.texts("h2 + p + .notes p"))
                    .allMatch(text::contains)
                    .anySatisfy(note -> assertThat(note).containsIgnoringCase(doubt));
        }
        browser.pick("#filter", "no order tried");
        browser.type("/struct Pair");
        assertThat(browser.texts("h2, #why, .map"))
                .containsExactly("App.Pair", "No other order was tried: the size of a property is unknown.");
    }
}
