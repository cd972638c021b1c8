package dev.truesize.read.jvm.sandbox;

import dev.truesize.binding.JavaClass;
import java.util.List;
import java.util.Map;

/**
 * What {@link ReaderMain} is asked, as JSON.
 *
 * @param blocked the classes that hung or crashed an earlier JVM, and what they did
 * @param patienceMillis how long one class may take to load
 */
public record ReaderRequest(
        List<String> classPath,
        Platform platform,
        List<JavaClass> classes,
        Map<String, String> blocked,
        long patienceMillis) {
    /** What a JVM on the target would say of it. Sizes are in bytes. */
    public record Platform(
            String osName,
            String osArch,
            int pointerSize,
            int longSize,
            int wideCharSize,
            int longLongAlign,
            boolean bigEndian) {
        public boolean isWindows() {
            return osName.startsWith("Windows");
        }
    }
}
