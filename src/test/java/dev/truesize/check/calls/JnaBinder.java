package dev.truesize.check.calls;

import static java.util.stream.Collectors.joining;

import dev.truesize.check.calls.Call.Form;
import dev.truesize.check.calls.Call.Role;
import dev.truesize.testing.Tools;
import java.nio.file.Path;
import java.util.List;

/** JNA, through an interface or through direct mapping. */
record JnaBinder(boolean isDirect) implements MethodBinder {
    @Override
    public List<Role> roles() {
        return List.of(
                Role.ARGUMENT, Role.RESULT, Role.CALLBACK_ARGUMENT, Role.CALLBACK_RESULT, Role.VARIADIC_AS_FIXED);
    }

    @Override
    public List<Form> forms() {
        return List.of(Form.values());
    }

    @Override
    public List<Path> jars() {
        return List.of(Tools.corpus("jna"));
    }

    @Override
    public Primitive rightFor(CNumber c, Form form, boolean javaGives) {
        if (form == Form.ARRAY && (c == CNumber.BOOL || c == CNumber.U16)) {
            return c == CNumber.BOOL ? Primitive.BOOLEAN : Primitive.CHAR;
        }
        return MethodBinder.super.rightFor(c, form, javaGives);
    }

    @Override
    public String source(List<Call> calls, Path library) {
        String start = isDirect
                ? "public class Api { static { Native.register(Api.class, \"%s\"); }"
                : "public interface Api extends Library { Api INSTANCE = Native.load(\"%s\", Api.class);";
        return "import com.sun.jna.*;\n" + start.formatted(library)
                + calls.stream()
                        .map(call -> types(call) + (isDirect ? "public static native " : "") + method(call))
                        .collect(joining())
                + "}";
    }

    private String types(Call call) {
        if (call.role().isCallback()) {
            return "public interface Back%s extends Callback { %s }\n".formatted(call.number(), callbackMethod(call));
        }
        List<Primitive> members = call.java().members();
        return !call.java().form().isStruct()
                ? ""
                : "@Structure.FieldOrder({%s}) public static class Struct%s extends Structure %s { %s}\n"
                        .formatted(
                                CLibrary.each(members.size(), i -> "\"m" + i + "\","),
                                call.number(),
                                call.java().form() == Form.STRUCT ? "implements Structure.ByValue" : "",
                                CLibrary.each(
                                        members.size(),
                                        i -> "public " + members.get(i).keyword() + " m" + i + "; "));
    }

    @Override
    public Object newStruct(Class<?> type, List<Object> boxed) throws ReflectiveOperationException {
        Object struct = type.getConstructor().newInstance();
        for (int i = 0; i < boxed.size(); i++) {
            type.getField("m" + i).set(struct, boxed.get(i));
        }
        return struct;
    }
}
