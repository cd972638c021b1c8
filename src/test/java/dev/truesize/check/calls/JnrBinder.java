package dev.truesize.check.calls;

import static java.util.stream.Collectors.joining;

import dev.truesize.check.calls.Call.Form;
import dev.truesize.check.calls.Call.Role;
import dev.truesize.testing.Tools;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** JNR-FFI, which passes no struct by value. {@code marksUnsigned} puts an annotation such as {@code @u_int8_t} on each integer. */
record JnrBinder(boolean marksUnsigned) implements MethodBinder {
    @Override
    public List<Role> roles() {
        return Stream.of(Role.values()).filter(role -> role != Role.VARIADIC).toList();
    }

    @Override
    public List<Form> forms() {
        return marksUnsigned ? List.of(Form.VALUE) : List.of(Form.VALUE, Form.ARRAY, Form.STRUCT_POINTER);
    }

    @Override
    public List<Primitive> primitives() {
        return Stream.of(Primitive.values())
                .filter(type -> type != Primitive.CHAR)
                .toList();
    }

    /**
     * On x86_64 JNR 2.2.17 loses a sixth integer, cuts one that follows a floating-point argument to another's width, and
     * garbles a callback's floating-point argument. It hands a callback an unsigned {@code byte} above 127, which no proxy can box.
     */
    @Override
    public boolean spoils(Call call) {
        return call.fillers().size() == 5
                || call.fillers().contains(CNumber.F64)
                || (call.role() == Role.CALLBACK_ARGUMENT
                        && (marksUnsigned || call.c().first().isFloating()));
    }

    @Override
    public List<Path> jars() {
        return Tools.jnr();
    }

    @Override
    public Primitive rightFor(CNumber c, Form form, boolean javaGives) {
        // JNR tests all four bytes of a boolean that it receives, and C need clear only one.
        if (c == CNumber.BOOL) {
            return javaGives ? Primitive.BOOLEAN : Primitive.BYTE;
        }
        return marksUnsigned ? c.stored : MethodBinder.super.rightFor(c, form, javaGives);
    }

    @Override
    public boolean hasRightTypeFor(CNumber c) {
        return !marksUnsigned || (c != CNumber.I8 && c != CNumber.I16);
    }

    @Override
    public String typeOf(Call call) {
        String annotation =
                switch (call.java().first()) {
                    case BYTE -> "@u_int8_t ";
                    case SHORT -> "@u_int16_t ";
                    case INT -> "@u_int32_t ";
                    case LONG -> "@u_int64_t ";
                    default -> "";
                };
        return (marksUnsigned ? annotation : "") + MethodBinder.super.typeOf(call);
    }

    @Override
    public String source(List<Call> calls, Path library) {
        return """
                import jnr.ffi.*;
                import jnr.ffi.annotations.*;
                import jnr.ffi.types.*;
                public interface Api {
                    Api INSTANCE = LibraryLoader.create(Api.class).load("%s");
                %s}
                """.formatted(
                library, calls.stream().map(call -> types(call) + method(call)).collect(joining()));
    }

    private String types(Call call) {
        if (call.role().isCallback()) {
            return "interface Back%s { @Delegate %s }\n".formatted(call.number(), callbackMethod(call));
        }
        List<Primitive> members = call.java().members();
        return !call.java().form().isStruct()
                ? ""
                : "final class Struct%1$s extends Struct { %2$s public Struct%1$s() { super(jnr.ffi.Runtime.getSystemRuntime()); } }\n"
                        .formatted(
                                call.number(),
                                CLibrary.each(
                                        members.size(),
                                        i -> "public final %1$s m%2$s = new %1$s(); "
                                                .formatted(memberClass(members.get(i)), i)));
    }

    private static String memberClass(Primitive type) {
        return switch (type) {
            case BOOLEAN -> "Boolean";
            case BYTE -> "Signed8";
            case SHORT, CHAR -> "Signed16";
            case INT -> "Signed32";
            case LONG -> "Signed64";
            case FLOAT -> "Float";
            case DOUBLE -> "Double";
        };
    }

    @Override
    public Object newStruct(Class<?> type, List<Object> boxed) throws ReflectiveOperationException {
        Object struct = type.getConstructor().newInstance();
        for (int i = 0; i < boxed.size(); i++) {
            Object member = type.getField("m" + i).get(struct);
            Class<?> valueType = boxed.get(i) instanceof Boolean ? boolean.class : Number.class;
            member.getClass().getMethod("set", valueType).invoke(member, boxed.get(i));
        }
        return struct;
    }
}
