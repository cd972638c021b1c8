package dev.truesize.read.jvm.sandbox;

import dev.truesize.binding.JavaClass;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Reads fields and calls methods of the user's classes. Method handles, unlike reflection, resolve no other member. */
public record StaticMembers(ClassLoader loader) {
    /** A method gets no arguments, or an empty array of layouts. */
    public @Nullable Object read(String className, JavaClass.Member member) throws Throwable {
        Class<?> owner = Class.forName(className, true, loader);
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
        if (!member.isMethod()) {
            Class<?> type = MethodType.fromMethodDescriptorString("()" + member.descriptor(), loader)
                    .returnType();
            return lookup.findStaticGetter(owner, member.name(), type).invoke();
        }
        MethodType type = MethodType.fromMethodDescriptorString(member.descriptor(), loader);
        MethodHandle method = lookup.findStatic(owner, member.name(), type).asFixedArity();
        return type.parameterCount() == 0 ? method.invoke() : method.invoke(new MemoryLayout[0]);
    }

    /** Through the constructor without parameters. */
    public Object instantiate(String className) throws Throwable {
        Class<?> owner = Class.forName(className, true, loader);
        return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                .findConstructor(owner, MethodType.methodType(void.class))
                .invoke();
    }
}
