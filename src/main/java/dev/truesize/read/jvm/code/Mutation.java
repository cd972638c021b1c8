package dev.truesize.read.jvm.code;

import java.lang.constant.ClassDesc;
import java.util.Set;

/**
 * Tells the objects that a call may change. An {@link Expression} says how an object was made and not what was done to it
 * since, so it no longer stands for an iterator that has moved on, or for an array that a method has filled.
 */
final class Mutation {
    private static final Set<String> IMMUTABLE_PACKAGES =
            Set.of("java.lang.foreign", "java.lang.invoke", "java.nio.file");

    /** A method that takes an {@code Object} only prints, compares or keeps it. */
    private static final Set<String> IMMUTABLE_CLASSES = Set.of(
            "java.lang.Object",
            "java.lang.String",
            "java.lang.Class",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Boolean",
            "java.util.Optional");

    private Mutation() {}

    /** {@code declared} is the type of the parameter that takes the operand, or the method's class for its receiver. */
    static boolean mayChange(MemberRef method, Expression operand, ClassDesc declared) {
        if (method.owner().startsWith("java.lang.foreign.")) {
            return false;
        }
        return switch (operand) {
            case Expression.Array _ -> true;
            case Expression.Call _ -> isMutable(declared);
            // A wrapper calls its own methods freely. Of its fields only the final ones are ever read.
            case Expression.Parameter _ ->
                isMutable(declared)
                        && (declared.isArray() || declared.packageName().startsWith("java."));
            default -> false;
        };
    }

    private static boolean isMutable(ClassDesc type) {
        return type.isArray()
                || !(type.isPrimitive()
                        || IMMUTABLE_PACKAGES.contains(type.packageName())
                        || IMMUTABLE_CLASSES.contains(MemberRef.nameOf(type)));
    }
}
