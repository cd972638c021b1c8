package dev.truesize.read.jvm.code;

import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.util.List;
import java.util.function.UnaryOperator;

/** How a method computes a value, whichever way its code goes. */
public sealed interface Expression {
    /** A literal. A {@code boolean} or a {@code char} is an {@code Integer}, as in the class file. */
    record Constant(ConstantDesc value) implements Expression {}

    /** A parameter of the method. The receiver of an instance method is the first. */
    record Parameter(int index) implements Expression {}

    /** A field's value. {@code operands} holds the receiver, or nothing if the field is static. */
    record Field(MemberRef field, List<Expression> operands) implements Expression {}

    /** A method's result. Unless the method is static, the first operand is the receiver. */
    record Call(MemberRef method, boolean isStatic, List<Expression> operands) implements Expression {}

    /** An array with its elements, told from an equal one by the position of the instruction that allocates it. */
    record Array(ClassDesc component, int position, List<Expression> operands) implements Expression {}

    /** Strings and numbers that are joined with {@code +}. */
    record Concatenation(List<Expression> operands) implements Expression {}

    /** A lambda or a method reference, told by the position of the instruction that creates it. */
    record Lambda(int position) implements Expression {}

    /** A linker, a lookup or an arena. Any other of its type serves if {@code actual} cannot be computed. */
    record Replaceable(ClassDesc type, Expression actual) implements Expression {}

    /** A value that differs from path to path, or that takes an instruction with no case here. */
    record Unknown(boolean fromParameters) implements Expression {}

    default List<Expression> operands() {
        return List.of();
    }

    /** Whether the method's caller has a say in the value. */
    default boolean dependsOnParameters() {
        return this instanceof Parameter
                || (this instanceof Unknown(boolean fromParameters) && fromParameters)
                || operands().stream().anyMatch(Expression::dependsOnParameters);
    }

    static Expression unknown() {
        return new Unknown(false);
    }

    /** A value that is computed from these in a way that is not followed. */
    static Expression unknownFrom(List<Expression> sources) {
        return new Unknown(sources.stream().anyMatch(Expression::dependsOnParameters));
    }

    /** How many nodes the tree has. */
    default int size() {
        return 1
                + (this instanceof Replaceable replaceable
                        ? replaceable.actual().size()
                        : operands().stream().mapToInt(Expression::size).sum());
    }

    /** The value in a caller that passes these arguments. */
    default Expression given(List<Expression> arguments) {
        UnaryOperator<List<Expression>> each =
                operands -> operands.stream().map(one -> one.given(arguments)).toList();
        return switch (this) {
            case Parameter(int index) -> arguments.get(index);
            case Unknown(boolean fromParameters) -> fromParameters ? unknownFrom(arguments) : this;
            case Field(MemberRef field, List<Expression> operands) -> new Field(field, each.apply(operands));
            case Call call -> new Call(call.method(), call.isStatic(), each.apply(call.operands()));
            case Array array -> new Array(array.component(), array.position(), each.apply(array.operands()));
            case Concatenation(List<Expression> operands) -> new Concatenation(each.apply(operands));
            case Replaceable(ClassDesc type, Expression actual) -> new Replaceable(type, actual.given(arguments));
            case Constant _, Lambda _ -> this;
        };
    }
}
