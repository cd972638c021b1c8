package dev.truesize.read.jvm.sandbox;

import dev.truesize.read.jvm.code.Expression;
import dev.truesize.read.jvm.code.MemberRef;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes one expression of a method without running the rest of that method. */
public record Evaluator(ClassLoader loader) {
    private static final Set<String> UNWRAPPING = Set.of("orElse", "orElseGet", "orElseThrow");

    /** Thrown for an expression that takes a value which only a run of the program has. */
    public static final class NotConstant extends Exception {
        private static final long serialVersionUID = 1;
    }

    public @Nullable Object evaluate(Expression expression) throws Throwable {
        return switch (expression) {
            case Expression.Constant(ConstantDesc value) -> literal(value);
            case Expression.Field field when DisarmingLoader.isAddressLayout(field.field()) -> Substitutes.address();
            case Expression.Field field -> read(field);
            case Expression.Call call -> call(call);
            case Expression.Array array -> array(array);
            case Expression.Concatenation(List<Expression> parts) -> {
                StringBuilder text = new StringBuilder();
                evaluate(parts).forEach(text::append);
                yield text.toString();
            }
            case Expression.Replaceable(ClassDesc type, Expression actual) ->
                attempt(actual).orElseGet(() -> replacement(type));
            case Expression.Parameter _, Expression.Lambda _, Expression.Unknown _ -> throw new NotConstant();
        };
    }

    /** The value of a branch's condition if it asks only about the platform or about constants, with a boolean as 0 or 1. */
    public Optional<Object> condition(Expression expression) {
        return Optional.of(expression)
                .filter(this::isFixed)
                .flatMap(this::attempt)
                .map(value -> value instanceof Boolean truth ? (Object) (truth ? 1 : 0) : value)
                .filter(value -> value instanceof Integer || value instanceof Enum);
    }

    /** Whether an expression is the literal null, or a constant that is null on this target. */
    public boolean isNull(Expression expression) {
        if (expression instanceof Expression.Field field && field.operands().isEmpty() && isFinal(field)) {
            try {
                // A failed initialiser leaves its later fields null too.
                return evaluate(field) == null
                        && Substitutes.failureOf(field.field().owner()).isEmpty();
            } catch (Throwable _) {
                return false;
            }
        }
        return expression.equals(new Expression.Constant(ConstantDescs.NULL));
    }

    private boolean isFixed(Expression expression) {
        boolean isFixed =
                switch (expression) {
                    case Expression.Constant _ -> true;
                    case Expression.Field field -> isFinal(field);
                    case Expression.Call(MemberRef method, boolean isStatic, List<Expression> operands) ->
                        method.owner().equals(String.class.getName())
                                || method.is(System.class.getName(), "getProperty")
                                || (isStatic
                                        && operands.isEmpty()
                                        && method.name().startsWith("is"));
                    default -> false;
                };
        return isFixed && expression.operands().stream().allMatch(this::isFixed);
    }

    /** A field that is not final may hold something else by the time that the method runs. */
    private @Nullable Object read(Expression.Field field) throws Throwable {
        MethodHandle getter = getter(field);
        if (!isFinal(field)) {
            throw new NotConstant();
        }
        return getter.invokeWithArguments(evaluate(field.operands()));
    }

    private boolean isFinal(Expression.Field field) {
        try {
            return Modifier.isFinal(lookupIn(type(field.field().owner()))
                    .revealDirect(getter(field))
                    .getModifiers());
        } catch (ReflectiveOperationException | RuntimeException | LinkageError _) {
            return false;
        }
    }

    private Optional<Object> attempt(Expression expression) {
        try {
            return Optional.ofNullable(evaluate(expression));
        } catch (Throwable _) {
            // The caller can do without the value.
            return Optional.empty();
        }
    }

    private static Object replacement(ClassDesc type) {
        if (type.descriptorString().equals(Linker.class.descriptorString())) {
            return Linker.nativeLinker();
        }
        return type.descriptorString().equals(Arena.class.descriptorString()) ? Arena.global() : Downcalls.EVERY_SYMBOL;
    }

    private List<@Nullable Object> evaluate(List<Expression> operands) throws Throwable {
        List<@Nullable Object> values = new ArrayList<>();
        for (Expression operand : operands) {
            values.add(evaluate(operand));
        }
        return values;
    }

    private @Nullable Object literal(ConstantDesc value) throws NotConstant {
        return switch (value) {
            case String _, Number _ -> value;
            case ClassDesc type -> type(type);
            default -> {
                if (!value.equals(ConstantDescs.NULL)) {
                    throw new NotConstant();
                }
                yield null;
            }
        };
    }

    private Object array(Expression.Array array) throws Throwable {
        List<@Nullable Object> elements = evaluate(array.operands());
        return elements.toArray((Object[]) Array.newInstance(type(array.component()), elements.size()));
    }

    private MethodHandle getter(Expression.Field field) throws ReflectiveOperationException {
        Class<?> owner = type(field.field().owner());
        Class<?> type = type(ClassDesc.ofDescriptor(field.field().descriptor()));
        return field.operands().isEmpty()
                ? lookupIn(owner).findStaticGetter(owner, field.field().name(), type)
                : lookupIn(owner).findGetter(owner, field.field().name(), type);
    }

    private @Nullable Object call(Expression.Call call) throws Throwable {
        MemberRef method = call.method();
        // Every symbol is found here, and what would happen otherwise is often a lambda.
        if (method.owner().equals(Optional.class.getName())
                && UNWRAPPING.contains(method.name())
                && evaluate(call.operands().getFirst()) instanceof Optional<?> found
                && found.isPresent()) {
            return found.get();
        }
        MethodHandle handle = find(call).asFixedArity();
        // The class file has an int for a boolean, a char, a byte or a short.
        return MethodHandles.explicitCastArguments(handle, handle.type().generic())
                .invokeWithArguments(evaluate(call.operands()));
    }

    private MethodHandle find(Expression.Call call) throws ReflectiveOperationException {
        Class<?> owner = type(call.method().owner());
        String name = call.method().name();
        MethodType type = MethodType.fromMethodDescriptorString(call.method().descriptor(), loader);
        Optional<Class<?>> substitute = DisarmingLoader.substituteFor(call.method());
        if (substitute.isPresent()) {
            return MethodHandles.lookup()
                    .findStatic(substitute.get(), name, call.isStatic() ? type : type.insertParameterTypes(0, owner));
        }
        return call.isStatic()
                ? lookupIn(owner).findStatic(owner, name, type)
                : lookupIn(owner).findVirtual(owner, name, type);
    }

    private static MethodHandles.Lookup lookupIn(Class<?> owner) throws IllegalAccessException {
        return owner.getModule().isNamed()
                ? MethodHandles.lookup()
                : MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
    }

    private Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(name, false, loader);
    }

    private Class<?> type(ClassDesc type) {
        return MethodType.fromMethodDescriptorString("()" + type.descriptorString(), loader)
                .returnType();
    }
}
