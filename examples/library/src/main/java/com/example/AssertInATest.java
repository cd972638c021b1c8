package com.example;

import dev.truesize.Header;
import dev.truesize.LayoutAssertions;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;

/** Asserts that a layout is right on Unix, and shows how it fails on Windows. */
public final class AssertInATest {
    private static final MemoryLayout SPAN = MemoryLayout.structLayout(
            ValueLayout.JAVA_LONG.withName("start"), ValueLayout.JAVA_LONG.withName("length"));

    private AssertInATest() {}

    public static void main(String[] args) {
        Header header = Header.ofText("struct span { long start; long length; };");
        LayoutAssertions.assertMatches(SPAN, header, "struct span", "arm64-macos", "x86_64-linux");
        try {
            LayoutAssertions.assertMatches(SPAN, header, "struct span", "x86_64-windows");
        } catch (AssertionError expected) {
            System.out.print(expected.getMessage());
        }
    }
}
