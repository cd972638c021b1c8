package dev.truesize.check.calls;

import static java.util.stream.Collectors.joining;

import dev.truesize.check.calls.Call.Form;
import dev.truesize.check.calls.Call.Role;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the libraries share that bind a function as a Java method. */
interface MethodBinder extends Binder {
    /** An instance of a struct's class, with these values in its members. */
    Object newStruct(Class<?> type, List<Object> boxed) throws ReflectiveOperationException;

    /** The value's type, as a parameter or a result declares it. */
    default String typeOf(Call call) {
        return switch (call.java().form()) {
            case VALUE -> call.java().first().keyword();
            case ARRAY -> call.java().first().keyword() + "[]";
            case STRUCT, STRUCT_POINTER -> "Struct" + call.number();
        };
    }

    default String method(Call call) {
        List<String> parameters = new ArrayList<>();
        call.fillers().forEach(filler -> parameters.add(filler.stored.keyword() + " a" + parameters.size()));
        if (call.role() != Role.RESULT) {
            parameters.add((call.role().isCallback() ? "Back" + call.number() : typeOf(call)) + " x");
        }
        return parameters.stream()
                .collect(joining(
                        ", ", (call.role() == Role.RESULT ? typeOf(call) : "void") + " " + call.name() + "(", ");\n"));
    }

    default String callbackMethod(Call call) {
        return call.role() == Role.CALLBACK_RESULT
                ? typeOf(call) + " invoke();"
                : "void invoke(" + typeOf(call) + " x);";
    }

    @Override
    default List<Object> call(ClassLoader loader, Call call, List<Object> boxed) throws ReflectiveOperationException {
        Class<?> api = Class.forName("Api", true, loader);
        Method method = Arrays.stream(api.getMethods())
                .filter(one -> one.getName().equals(call.name()))
                .findFirst()
                .orElseThrow();
        List<Object> arguments = new ArrayList<>(
                call.fillers().stream().map(filler -> filler.stored.box(9)).toList());
        List<Object> received = new ArrayList<>();
        if (call.role() != Role.RESULT) {
            Class<?> type = method.getParameterTypes()[arguments.size()];
            arguments.add(call.role().isCallback() ? callback(type, boxed, received) : argument(call, type, boxed));
        }
        Object result =
                method.invoke(api.isInterface() ? api.getField("INSTANCE").get(null) : null, arguments.toArray());
        if (call.role() == Role.RESULT) {
            for (int i = 0; i < call.java().members().size(); i++) {
                received.add(
                        call.java().form() == Form.VALUE
                                ? result
                                : result.getClass().getField("m" + i).get(result));
            }
        }
        return received;
    }

    private Object argument(Call call, Class<?> type, List<Object> boxed) throws ReflectiveOperationException {
        if (call.java().form() != Form.ARRAY) {
            return call.java().form() == Form.VALUE ? boxed.getFirst() : newStruct(type, boxed);
        }
        Object array = Array.newInstance(type.getComponentType(), boxed.size());
        for (int i = 0; i < boxed.size(); i++) {
            Array.set(array, i, boxed.get(i));
        }
        return array;
    }

    private static Object callback(Class<?> type, List<Object> boxed, List<Object> received) {
        Object identity = new Object();
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
                return method.invoke(identity, arguments);
            }
            received.addAll(arguments == null ? List.of() : List.of(arguments));
            return boxed.getFirst();
        });
    }
}
