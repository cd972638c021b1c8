package dev.truesize.model.declared;

import dev.truesize.model.Location;
import dev.truesize.model.Signature;
import java.util.List;
import java.util.Set;

/**
 * A C function that implements a Java {@code native} method.
 *
 * @param parameterTypes for each parameter the name that {@code jni.h} has for its type, such as {@code jstring} or
 *     {@code JNIEnv *}, through any typedefs of the user's; empty for a type that is not from there
 * @param resultType the same for the result
 */
public record JniFunction(
        String name,
        Linkage linkage,
        Signature signature,
        List<String> parameterTypes,
        String resultType,
        Location location) {
    public JniFunction {
        parameterTypes = List.copyOf(parameterTypes);
    }

    /** How the JVM comes to the function. */
    public sealed interface Linkage {}

    /**
     * By its name, which starts with {@code Java_}.
     *
     * @param isDefined false if the file only declares it, as a header from {@code javac -h} does
     * @param hasDllExport whether it is marked for export from a DLL, as {@code JNIEXPORT} does on Windows
     */
    public record ByName(Export export, boolean isDefined, boolean hasDllExport) implements Linkage {}

    /** Whether a library would have a symbol of the function's name. */
    public enum Export {
        EXPORTED,
        STATIC,
        HIDDEN,
        /** An inline definition, for which the compiler need not emit a symbol. */
        INLINE,
        /** C++ without {@code extern "C"}. */
        MANGLED
    }

    /** By an entry of a table for {@code RegisterNatives}. */
    public record InTable(Table table, String method, String descriptor) implements Linkage {}

    /**
     * An array of {@code JNINativeMethod}. Only running the code would tell its class.
     *
     * @param strings the string literals of its file, among which the name of that class usually is
     */
    public record Table(Location location, Set<String> strings) {
        public Table {
            strings = Set.copyOf(strings);
        }
    }
}
