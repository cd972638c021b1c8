package dev.truesize.read.jvm;

import java.util.List;

/** What {@link ReaderMain} is asked, as JSON. */
public record ReaderRequest(
        List<String> classPath,
        String osName,
        String osArch,
        int longSize,
        int pointerSize,
        int wideCharSize,
        List<String> named,
        boolean discover) {}
