package dev.truesize.read;

import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lets JNI sources be read for any target, with no JDK of that target. */
public final class JniHeaders {
    private static final String STDIO = "#include <stdio.h>";

    private JniHeaders() {}

    /** A {@code jni_md.h} that wins over any one platform's, and this JDK's {@code jni.h} for a user who names none. */
    public static List<String> flags(Toolchain toolchain) {
        List<String> flags = new ArrayList<>(List.of(
                "-iquote",
                toolchain.nativeFolder(List.of("jni/jni_md.h")).resolve("jni").toString()));
        Path jni = Path.of(System.getProperty("java.home"), "include", "jni.h");
        if (Files.exists(jni)) {
            // jni.h uses nothing from stdio.h, which a target without system headers lacks.
            Path copy = toolchain
                    .workspace()
                    .write(
                            "jni.h",
                            UserFiles.text(jni).replace(STDIO, "#if __has_include(<stdio.h>)\n" + STDIO + "\n#endif"));
            flags.addAll(List.of("-idirafter", copy.resolveSibling("").toString()));
        }
        return flags;
    }
}
