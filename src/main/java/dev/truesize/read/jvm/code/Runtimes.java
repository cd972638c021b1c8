package dev.truesize.read.jvm.code;

import java.util.regex.Pattern;

/** The libraries that make the calls. They are on the class path to be run, and bind nothing of the user's. */
public final class Runtimes {
    private static final Pattern OWN = Pattern.compile(String.join(
            "|",
            "com\\.sun\\.jna\\.(?:(?:ptr|win32|internal)\\.)?[^.]+",
            "(?:jnr\\.(?:ffi|x86asm|a64asm)|com\\.kenai\\.(?:jffi|jnr)|org\\.objectweb\\.asm)\\..+",
            "org\\.lwjgl\\.system\\.(?:JNI|Upcalls|Struct|CallbackI)(?:\\$.+)?"));

    private Runtimes() {}

    public static boolean own(String className) {
        return OWN.matcher(className).matches();
    }
}
