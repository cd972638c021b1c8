package dev.truesize.read.jvm.code;

import java.lang.classfile.MethodModel;
import java.lang.constant.ConstantDescs;
import java.lang.foreign.MemoryLayout;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The struct and union layouts that a method builds for a local variable, an instance field or a collection. */
public final class LayoutSites {
    private static final String FFM = "java.lang.foreign";

    private LayoutSites() {}

    public static boolean makesGroup(MemberRef method) {
        return method.owner().equals(MemoryLayout.class.getName())
                && Set.of("structLayout", "unionLayout").contains(method.name());
    }

    /**
     * Whether the layouts that a method builds are seen nowhere else. A method that returns a layout serves its caller,
     * and the initialiser of a class with layout fields builds those.
     */
    public static boolean keepsItsLayouts(MethodModel method, boolean classHasLayoutMember) {
        if (method.methodName().equalsString(ConstantDescs.CLASS_INIT_NAME)) {
            return !classHasLayoutMember;
        }
        String result = MemberRef.nameOf(method.methodTypeSymbol().returnType());
        return !(result.startsWith(FFM) && result.endsWith("Layout"));
    }

    /** Each layout with its name, unless it is part of another, or of a descriptor, and so is compared with that. */
    public static List<Expression> of(MethodModel method, Function<Expression, Optional<Object>> conditions) {
        List<Expression.Call> calls = Flow.of(method, conditions).invocations().stream()
                .map(Flow.Invocation::call)
                .toList();
        List<Expression> parts = calls.stream()
                .filter(call -> isGroup(call) || call.method().owner().equals(FFM + ".FunctionDescriptor"))
                .flatMap(LayoutSites::within)
                .toList();
        return calls.stream()
                .filter(call -> isGroup(call) && !parts.contains(call))
                .map(Expression.class::cast)
                .distinct()
                .toList();
    }

    /** A group layout, or a copy of one with a name or an alignment. */
    private static boolean isGroup(Expression value) {
        return value instanceof Expression.Call call
                && (makesGroup(call.method())
                        || (call.method().owner().startsWith(FFM)
                                && !call.isStatic()
                                && call.method().name().startsWith("with")
                                && isGroup(call.operands().getFirst())));
    }

    private static Stream<Expression> within(Expression value) {
        return value.operands().stream().flatMap(operand -> Stream.concat(Stream.of(operand), within(operand)));
    }
}
