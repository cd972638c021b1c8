package dev.truesize.check.calls;

import java.util.List;

/**
 * A C function and its binding, which may differ in one value. The {@code fillers} come before that value and are
 * bound rightly; enough of them push it onto the stack.
 */
record Call(
        int number,
        Role role,
        List<CNumber> fillers,
        ValueType<CNumber> c,
        ValueType<Primitive> java,
        boolean isRight) {
    /** Where the value travels. */
    enum Role {
        ARGUMENT,
        RESULT,
        CALLBACK_ARGUMENT,
        CALLBACK_RESULT,
        VARIADIC,
        VARIADIC_AS_FIXED;

        boolean javaGives() {
            return this != RESULT && this != CALLBACK_ARGUMENT;
        }

        boolean isCallback() {
            return this == CALLBACK_ARGUMENT || this == CALLBACK_RESULT;
        }
    }

    enum Form {
        VALUE,
        ARRAY,
        STRUCT,
        STRUCT_POINTER;

        boolean isPointer() {
            return this == ARRAY || this == STRUCT_POINTER;
        }

        boolean isStruct() {
            return this == STRUCT || this == STRUCT_POINTER;
        }
    }

    /** {@code members} has the one type of a value, or one for each element or member. */
    record ValueType<T>(Form form, List<T> members) {
        T first() {
            return members.getFirst();
        }
    }

    /** How many numbers C reads or gives. C cannot tell an array's length, so of a Java struct it reads one. */
    int count() {
        return c.form() == Form.ARRAY && java.form() != Form.ARRAY
                ? 1
                : c.members().size();
    }

    String name() {
        return "f" + number;
    }
}
