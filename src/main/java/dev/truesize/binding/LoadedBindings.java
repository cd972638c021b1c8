package dev.truesize.binding;

import dev.truesize.ffm.JavaLayout;
import java.lang.constant.ClassDesc;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The bindings that a class path holds when it takes itself to be on one target.
 *
 * @param failedInitialisers what each static initialiser that failed threw, by its class
 * @param hung whether a class had to be stopped
 */
public record LoadedBindings(
        List<Layout> layouts,
        List<Constant> constants,
        List<Call> calls,
        Map<String, String> failedInitialisers,
        boolean hung) {
    public LoadedBindings {
        layouts = List.copyOf(layouts);
        constants = List.copyOf(constants);
        calls = List.copyOf(calls);
        failedInitialisers = Collections.unmodifiableMap(new TreeMap<>(failedInitialisers));
    }

    /**
     * A {@code MemoryLayout}, or a JNA structure, whose source is its class.
     *
     * @param layout null if it could not be read
     * @param obstacle why it cannot be checked; null if it can
     * @param refused whether the obstacle is that the JDK finds a layout invalid, as it would on the target
     */
    public record Layout(
            String source,
            @Nullable JavaLayout layout,
            @Nullable String obstacle,
            boolean refused) {}

    /**
     * A static final number or string. A boolean is a byte of 0 or 1.
     *
     * @param cName what C calls it: its own name, unless its class is found to drop a prefix or change the case
     * @param value as Java prints it; null where there is an obstacle
     */
    public record Constant(
            String source,
            String cName,
            Type type,
            @Nullable String value,
            @Nullable String obstacle) {
        /** The types that a constant can have. */
        public enum Type {
            BYTE,
            SHORT,
            CHAR,
            INT,
            LONG,
            FLOAT,
            DOUBLE,
            STRING
        }

        public static Constant of(
                JavaClass owner, JavaClass.Member field, @Nullable String value, @Nullable String obstacle) {
            return of(owner.sourceOf(field), ClassDesc.ofDescriptor(field.descriptor()), value, obstacle);
        }

        /** A type that is neither a primitive, a box nor a string counts as a {@code long}. */
        public static Constant of(
                String source, ClassDesc javaType, @Nullable String value, @Nullable String obstacle) {
            Type type =
                    switch (javaType.displayName()) {
                        case "boolean", "Boolean", "byte", "Byte" -> Type.BYTE;
                        case "short", "Short" -> Type.SHORT;
                        case "char", "Character" -> Type.CHAR;
                        case "int", "Integer" -> Type.INT;
                        case "float", "Float" -> Type.FLOAT;
                        case "double", "Double" -> Type.DOUBLE;
                        case "String" -> Type.STRING;
                        default -> Type.LONG;
                    };
            return new Constant(source, SourceName.member(source), type, value, obstacle);
        }

        public Constant withCName(String other) {
            return new Constant(source, other, type, value, obstacle);
        }

        public boolean isText() {
            return type == Type.STRING;
        }
    }

    /**
     * A downcall, or the type of an upcall.
     *
     * @param symbols those that it looks up, in the order that it tries them; empty for an upcall, and for a call through a pointer
     * @param signature null where there is an obstacle
     */
    public record Call(
            String source,
            List<String> symbols,
            @Nullable JavaSignature signature,
            @Nullable String obstacle,
            boolean isThroughPointer) {
        public Call {
            symbols = List.copyOf(symbols);
        }

        public Call(String source, List<String> symbols, @Nullable JavaSignature signature, @Nullable String obstacle) {
            this(source, symbols, signature, obstacle, false);
        }

        public static Call throughPointer(String source, JavaSignature signature) {
            return new Call(source, List.of(), signature, null, true);
        }

        public static Call unread(String source, String obstacle) {
            return new Call(source, List.of(), null, obstacle);
        }
    }
}
