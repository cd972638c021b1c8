package dev.truesize.binding;

import dev.truesize.ffm.JavaLayout;
import java.lang.constant.ClassDesc;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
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
     * A static final number or string.
     *
     * @param value as Java prints it; null where there is an obstacle
     */
    public record Constant(
            String source,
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
            String type = ClassDesc.ofDescriptor(field.descriptor()).displayName();
            return new Constant(owner.sourceOf(field), Type.valueOf(type.toUpperCase(Locale.ROOT)), value, obstacle);
        }

        public boolean isText() {
            return type == Type.STRING;
        }
    }

    /**
     * A downcall, or the type of an upcall.
     *
     * @param symbols those that it looks up, in the order that it tries them; empty for an upcall
     * @param signature null where there is an obstacle
     */
    public record Call(
            String source,
            List<String> symbols,
            @Nullable JavaSignature signature,
            @Nullable String obstacle) {
        public Call {
            symbols = List.copyOf(symbols);
        }

        public static Call unread(String source, String obstacle) {
            return new Call(source, List.of(), null, obstacle);
        }
    }
}
