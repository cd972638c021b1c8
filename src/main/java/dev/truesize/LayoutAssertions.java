package dev.truesize;

import dev.truesize.check.finding.Check;
import dev.truesize.check.output.CheckText;
import dev.truesize.report.Style;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.foreign.MemoryLayout;

/**
 * Assertions for any test framework.
 *
 * {@snippet :
 * LayoutAssertions.assertMatches(WINSIZE, Header.ofText("#include <sys/ioctl.h>"), "struct winsize", "arm64-macos");
 * }
 */
public final class LayoutAssertions {
    private LayoutAssertions() {}

    /**
     * Asserts that a layout matches a C type on every given target, by the rules of {@code truesize check}.
     *
     * @param layout the layout as this JVM built it
     * @param header where the type is defined
     * @param type such as {@code "struct termios"}
     * @param targets at least one, such as {@code "arm64-macos"}
     * @throws AssertionError with Java and C side by side, if they differ or cannot be compared
     */
    public static void assertMatches(MemoryLayout layout, Header header, String type, String... targets) {
        if (targets.length == 0) {
            throw new IllegalArgumentException("name at least one target");
        }
        StringWriter report = new StringWriter();
        for (String target : targets) {
            Check check = header.layout(type, target).check(layout);
            if (check.failed() || !check.wasCompared()) {
                new CheckText(new PrintWriter(report), Style.PLAIN)
                        .print(check, check.target().name());
            }
        }
        if (!report.getBuffer().isEmpty()) {
            throw new AssertionError(report.toString());
        }
    }
}
