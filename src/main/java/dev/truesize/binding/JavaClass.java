package dev.truesize.binding;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A class that may hold bindings, as its class file shows it before anything is loaded. */
public record JavaClass(String name, Role role, List<Member> members) {
    public JavaClass {
        members = List.copyOf(members);
    }

    /** What a class is by inheritance. */
    public enum Role {
        PLAIN,
        JNA_STRUCTURE,
        JNA_LIBRARY,
        JNA_CALLBACK,
        LWJGL_STRUCT
    }

    /** Why a member is of interest. */
    public enum Use {
        LAYOUT,
        NUMBER,
        /** A string whose value is in the class file, so that nothing is loaded for it. */
        TEXT,
        /** A {@code FunctionDescriptor}. */
        DESCRIPTOR,
        /** It holds or makes a method handle, which may be a downcall. */
        HANDLE,
        /** A method that calls {@code downcallHandle}. */
        LINKS,
        /** A native method of a class that JNA maps directly. */
        NATIVE
    }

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
        return new JavaClass(name, role, members.stream().filter(wanted).toList());
    }

    public JavaClass withRole(Role other) {
        return new JavaClass(name, other, members);
    }

    public boolean isEmpty() {
        return members.isEmpty() && (role == Role.PLAIN || role == Role.LWJGL_STRUCT);
    }
}
