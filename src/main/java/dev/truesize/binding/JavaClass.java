package dev.truesize.binding;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A class that may hold bindings, as its class file shows it before anything is loaded.
 *
 * @param registrars the methods that hand it to JNA or JNR
 */
public record JavaClass(String name, Role role, List<Member> members, List<Registrar> registrars) {
    public JavaClass {
        members = List.copyOf(members);
        registrars = List.copyOf(registrars);
    }

    /** What a class is as a whole. */
    public enum Role {
        PLAIN,
        JNA_STRUCTURE,
        JNA_LIBRARY,
        JNA_CALLBACK,
        JNR_STRUCT,
        JNR_LIBRARY,
        JNR_CALLBACK,
        LWJGL_STRUCT,
        LWJGL_CALLBACK;

        public boolean isLibrary() {
            return this == JNA_LIBRARY || this == JNR_LIBRARY;
        }

        public boolean isCallback() {
            return this == JNA_CALLBACK || this == JNR_CALLBACK || this == LWJGL_CALLBACK;
        }

        public boolean isStruct() {
            return this == JNA_STRUCTURE || this == JNR_STRUCT || this == LWJGL_STRUCT;
        }
    }

    /** Why a member is of interest. */
    public enum Use {
        LAYOUT,
        /** A method that builds a struct or union layout, and keeps it elsewhere than in a static field of that type. */
        LOCAL_LAYOUT,
        /** A number, boxed or not, or a constant of an enum that has values. */
        NUMBER,
        /** A boolean. Most are switches of the Java code, so one counts only if C has its name. */
        FLAG,
        /** A string whose value is in the class file, so that nothing is loaded for it. */
        TEXT,
        /** A {@code FunctionDescriptor}. */
        DESCRIPTOR,
        /** It holds or makes a method handle, which may be a downcall. */
        HANDLE,
        /** A method that makes downcall handles or upcall stubs, by itself or through a helper. */
        LINKS,
        /** A native method that the JVM links to a C function. */
        JNI,
        /** A native method of a class that JNA maps directly. */
        JNA_NATIVE,
        /** An abstract method of a JNA or JNR interface. */
        LIBRARY_METHOD,
        /** A method that calls a function through LWJGL's dispatchers. */
        LWJGL_CALL,
        /** A method that reaches native code without declaring types, as through JNA's {@code Function.invoke}. */
        UNTYPED_CALL;

        public boolean isLayout() {
            return this == LAYOUT || this == LOCAL_LAYOUT;
        }

        public boolean isConstant() {
            return this == NUMBER || this == FLAG || this == TEXT;
        }

        /** Whether such a member is a call, and is reported under its own name. */
        public boolean isCall() {
            return switch (this) {
                case JNI, JNA_NATIVE, LIBRARY_METHOD, LWJGL_CALL, UNTYPED_CALL -> true;
                case LAYOUT, LOCAL_LAYOUT, NUMBER, FLAG, TEXT, DESCRIPTOR, HANDLE, LINKS -> false;
            };
        }
    }

    /**
     * A method that hands a class to JNA or JNR.
     *
     * @param mayGiveOptions whether it may pass mappers or a calling convention, which only running it can tell
     */
    public record Registrar(String owner, Member method, boolean mayGiveOptions) {}

    /**
     * A field or a method.
     *
     * @param descriptor its type, as the JVM writes it
     * @param constant the value that the class file gives it; null if its initialiser does
     */
    public record Member(
            String name,
            String descriptor,
            Use use,
            boolean isStatic,
            @Nullable String constant) {
        public boolean isMethod() {
            return descriptor.startsWith("(");
        }
    }

    public String sourceOf(Member member) {
        return name + "#" + member.name();
    }

    public List<Member> members(Use use) {
        return members.stream().filter(member -> member.use() == use).toList();
    }

    public JavaClass keeping(Predicate<Member> wanted) {
        return new JavaClass(name, role, members.stream().filter(wanted).toList(), registrars);
    }

    public JavaClass withRole(Role other) {
        return new JavaClass(name, other, members, registrars);
    }

    public boolean isEmpty() {
        return members.isEmpty() && (role == Role.PLAIN || role == Role.LWJGL_STRUCT);
    }
}
