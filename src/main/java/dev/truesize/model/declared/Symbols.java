package dev.truesize.model.declared;

import dev.truesize.model.CType;
import dev.truesize.model.Location;
import dev.truesize.model.Signature;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions, constants, callback types, global variables and JNI functions that some files declare. */
public record Symbols(
        List<CFunction> functions,
        List<Constant> constants,
        List<Callback> callbacks,
        List<Variable> variables,
        List<JniFunction> jni) {
    public static final Symbols NONE = new Symbols(List.of(), List.of(), List.of(), List.of(), List.of());

    public Symbols {
        functions = List.copyOf(functions);
        constants = List.copyOf(constants);
        callbacks = List.copyOf(callbacks);
        variables = List.copyOf(variables);
        jni = List.copyOf(jni);
    }

    /** Which symbols to read. It is asked from several threads. */
    public interface Filter {
        /** {@code own} says whether a named file, or the project, declares it. */
        boolean takes(Kind kind, String name, boolean own);

        /** Hears of each function that a library could hold, and that was not taken. */
        default void passedOver(String function, Location location, boolean inSystemHeader) {}
    }

    /** What a name stands for. */
    public enum Kind {
        FUNCTION,
        CONSTANT,
        CALLBACK
    }

    /**
     * A function.
     *
     * @param symbol what the dynamic linker finds it by: its name, unless an asm label or C++ gives it another
     * @param exported false for a {@code static} one, which no library holds
     */
    public record CFunction(String name, String symbol, Signature signature, boolean exported, Location location) {
        /** Those that it takes and that have no typedef, each named after it and the parameter. */
        public List<Callback> callbacks() {
            List<Callback> callbacks = new ArrayList<>();
            for (Signature.Parameter parameter : signature.parameters()) {
                if (parameter.callback() != null && parameter.typeName().contains("(")) {
                    String own = parameter.name().isEmpty()
                            ? "callback" + (callbacks.isEmpty() ? "" : callbacks.size() + 1)
                            : parameter.name();
                    callbacks.add(
                            new Callback(name + "_" + own, parameter.callback(), Callback.Origin.PARAMETER, location));
                }
            }
            return callbacks;
        }
    }

    /** The type of a function, or of a pointer to one. Without a typedef it is named after the place that spells it out. */
    public record Callback(String name, Signature signature, Origin origin, Location location) {
        /** Where the type is spelled out. */
        public enum Origin {
            TYPEDEF,
            PARAMETER,
            /** A member, a global variable or a function's result, which holds a pointer for Java to call. */
            VALUE
        }

        public Callback withSignature(Signature other) {
            return new Callback(name, other, origin, location);
        }
    }

    /**
     * A global variable that a library could hold.
     *
     * @param symbol what the dynamic linker finds it by
     * @param type null for a record that is only declared
     * @param typeName the type as the source spells it
     */
    public record Variable(
            String name, String symbol, @Nullable CType type, String typeName, Storage storage) {
        /** Where its value is kept. */
        public enum Storage {
            WRITABLE,
            READ_ONLY,
            THREAD_LOCAL
        }

        public Variable withType(UnaryOperator<CType> change) {
            return type == null ? this : new Variable(name, symbol, change.apply(type), typeName, storage);
        }
    }

    /**
     * A macro, an enumerator or a {@code const} variable, as the compiler evaluates it.
     *
     * @param enumeration the name of an enumerator's type, empty if that has none; null for any other constant
     * @param isFromSystem whether the system or the compiler defines it, in a header that the user did not name
     */
    public record Constant(
            String name,
            Value value,
            CType type,
            @Nullable String enumeration,
            Location location,
            boolean isFromSystem) {}

    /** What a constant comes to. */
    public sealed interface Value {
        /** An integer, or a pointer's address, signed as its type is. */
        record Whole(BigInteger number) implements Value {}

        /** A floating-point number. */
        record Real(double number) implements Value {}

        /** A string literal of plain characters. */
        record Text(String text) implements Value {}

        /** No value that Java could hold. With no {@code reason} it is a macro that is no constant, such as {@code errno}. */
        record Unknown(String reason) implements Value {
            public Unknown() {
                this("");
            }
        }
    }
}
