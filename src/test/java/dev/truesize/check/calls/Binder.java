package dev.truesize.check.calls;

import dev.truesize.check.calls.Call.Form;
import dev.truesize.check.calls.Call.Role;
import java.nio.file.Path;
import java.util.List;

/** Writes the bindings of some calls for one library, and makes the calls through them. */
interface Binder {
    List<Role> roles();

    List<Form> forms();

    default List<Primitive> primitives() {
        return List.of(Primitive.values());
    }

    /** True where the library itself spoils the value, however it is bound. */
    default boolean spoils(Call call) {
        return false;
    }

    /** The jars that the bindings need. */
    List<Path> jars();

    /** The type that the library's manual gives. Where Java gives a narrow unsigned value, only a wider type keeps its zeros. */
    default Primitive rightFor(CNumber c, Form form, boolean javaGives) {
        return form == Form.VALUE && javaGives && (c == CNumber.U8 || c == CNumber.U16) ? Primitive.INT : c.stored;
    }

    default boolean hasRightTypeFor(CNumber c) {
        return true;
    }

    /** A class or an interface named {@code Api}. Whatever belongs to one call has its number in its name. */
    String source(List<Call> calls, Path library);

    /** Sends the {@code boxed} values if Java gives, and else returns those that Java receives. */
    List<Object> call(ClassLoader loader, Call call, List<Object> boxed) throws Throwable;
}
