package dev.truesize.check.calls;

import dev.truesize.check.calls.Call.Form;
import dev.truesize.check.calls.Call.Role;
import dev.truesize.check.calls.Call.ValueType;
import dev.truesize.target.Arch;
import dev.truesize.testing.Tools;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Draws C functions, and binds a third of them rightly, a third with one type changed, and a third with any type. */
record RandomCalls(Random random, Binder binder) {
    private static final int ARRAY_LENGTH = 3;

    /** On the stack Apple's arm64 takes no {@code int} for a narrower integer, so the right types there are others. */
    private static final int MAX_FILLERS = Tools.HOST.os().isApple() ? 7 : 12;

    /** Plain bytes say nothing of what they hold, on either side, so no check could judge such an array. */
    private static final List<CNumber> C_ELEMENTS =
            Stream.of(CNumber.values()).filter(type -> type != CNumber.U8).toList();

    Call next(int number) {
        while (true) {
            Role role = random.nextInt(3) == 0 ? Role.ARGUMENT : pick(binder.roles());
            List<CNumber> fillers = Stream.generate(() -> pick(List.of(CNumber.I32, CNumber.I64, CNumber.F64)))
                    .limit(1 + random.nextInt(random.nextInt(4) == 0 ? MAX_FILLERS : 3))
                    .toList();
            ValueType<CNumber> c = cType(role);
            ValueType<Primitive> right = rightFor(c, role);
            ValueType<Primitive> java =
                    switch (random.nextInt(3)) {
                        case 0 -> right;
                        case 1 -> withOneChange(right, role);
                        default -> rightFor(cType(role), role);
                    };
            Call call = new Call(
                    number,
                    role,
                    fillers,
                    c,
                    java,
                    java.equals(right)
                            && c.members().stream().allMatch(binder::hasRightTypeFor)
                            && role != Role.VARIADIC_AS_FIXED);
            if (!binder.spoils(call) && (call.isRight() || statesItsIntent(call))) {
                return call;
            }
        }
    }

    private ValueType<CNumber> cType(Role role) {
        if (role == Role.VARIADIC || role == Role.VARIADIC_AS_FIXED) {
            return new ValueType<>(Form.VALUE, List.of(pick(List.of(CNumber.I32, CNumber.F64))));
        }
        Form form = pick(formsFor(role));
        return new ValueType<>(
                form,
                switch (form) {
                    case VALUE -> List.of(pick(List.of(CNumber.values())));
                    case ARRAY -> Collections.nCopies(ARRAY_LENGTH, pick(C_ELEMENTS));
                    // A larger result goes through a hidden pointer, which a wrong binding would not pass. So may a
                    // larger argument.
                    case STRUCT, STRUCT_POINTER ->
                        Stream.generate(() -> pick(List.of(CNumber.values())))
                                .limit(1
                                        + random.nextInt(
                                                role == Role.RESULT || Tools.HOST.arch() != Arch.X86_64 ? 2 : 3))
                                .toList();
                });
    }

    private List<Form> formsFor(Role role) {
        return binder.forms().stream()
                .filter(form ->
                        form == Form.VALUE || role == Role.ARGUMENT || (role == Role.RESULT && form == Form.STRUCT))
                .toList();
    }

    private ValueType<Primitive> rightFor(ValueType<CNumber> c, Role role) {
        return new ValueType<>(
                c.form(),
                c.members().stream()
                        .map(member -> binder.rightFor(member, c.form(), role.javaGives()))
                        .toList());
    }

    private ValueType<Primitive> withOneChange(ValueType<Primitive> right, Role role) {
        if (right.form().isStruct() && random.nextInt(3) == 0) {
            return new ValueType<>(
                    pick(formsFor(role).stream().filter(Form::isStruct).toList()), right.members());
        }
        Primitive other = pick(binder.primitives());
        List<Primitive> members = new ArrayList<>(right.members());
        members.set(random.nextInt(members.size()), other);
        return new ValueType<>(
                right.form(), right.form() == Form.ARRAY ? Collections.nCopies(ARRAY_LENGTH, other) : members);
    }

    /** False where the types leave open what is meant, so that a difference in the values is no fault of theirs. */
    private static boolean statesItsIntent(Call call) {
        ValueType<CNumber> c = call.c();
        ValueType<Primitive> java = call.java();
        if (call.role() == Role.VARIADIC || call.role() == Role.VARIADIC_AS_FIXED) {
            // No prototype says which type va_arg takes.
            return c.first().isFloating() == (java.first() == Primitive.FLOAT || java.first() == Primitive.DOUBLE);
        }
        boolean isBytes = java.form() == Form.ARRAY && java.first() == Primitive.BYTE;
        boolean isAddressInLong =
                (c.form().isPointer() && java.equals(new ValueType<>(Form.VALUE, List.of(Primitive.LONG))))
                        || (java.form().isPointer() && c.equals(new ValueType<>(Form.VALUE, List.of(CNumber.I64))));
        return !isBytes && !isAddressInLong;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
