package dev.truesize.read;

import static java.util.stream.Collectors.joining;

import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lets JNI sources be read for any target, with no JDK of that target. */
public final class JniHeaders {
    private JniHeaders() {}

    /** A {@code jni_md.h} that wins over any one platform's, and this JDK's {@code jni.h} for a user who names none. */
    public static List<String> flags(Toolchain toolchain) {
        List<String> flags = new ArrayList<>(List.of(
                "-iquote",
                toolchain.nativeFolder(List.of("jni/jni_md.h")).resolve("jni").toString()));
        Path jni = Path.of(System.getProperty("java.home"), "include", "jni.h");
        if (Files.exists(jni)) {
            Path copy = toolchain
                    .workspace()
                    .write(
                            "jni.h",
                            UserFiles.text(jni)
                                    .lines()
                                    .map(JniHeaders::forAnyTarget)
                                    .collect(joining("\n", "", "\n")));
            flags.addAll(List.of("-idirafter", copy.resolveSibling("").toString()));
        }
        return flags;
    }

    private static String forAnyTarget(String line) {
        return switch (line) {
            // jni.h uses nothing from stdio.h, which a target without system headers lacks.
            case "#include <stdio.h>" -> "#if __has_include(<stdio.h>)\n" + line + "\n#endif";
            // JDKs that no longer run on 32-bit Windows define this as nothing, whatever jni_md.h says.
            case "#define JNICALL" -> "";
            default -> line;
        };
    }
}
