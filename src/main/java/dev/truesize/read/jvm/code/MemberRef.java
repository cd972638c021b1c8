package dev.truesize.read.jvm.code;

import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;

/**
 * A field or a method, as code names it.
 *
 * @param owner the binary name of its class, with dots
 */
public record MemberRef(String owner, String name, String descriptor) {
    public static MemberRef of(MemberRefEntry entry) {
        return new MemberRef(
                nameOf(entry.owner()), entry.name().stringValue(), entry.type().stringValue());
    }

    public static MemberRef of(MethodModel method) {
        return new MemberRef(
                nameOf(method.parent().orElseThrow().thisClass()),
                method.methodName().stringValue(),
                method.methodType().stringValue());
    }

    static MemberRef of(DirectMethodHandleDesc handle) {
        return new MemberRef(nameOf(handle.owner()), handle.methodName(), handle.lookupDescriptor());
    }

    public static String nameOf(ClassEntry entry) {
        return entry.asInternalName().replace('/', '.');
    }

    /** The binary name of a class; the descriptor of a primitive or an array. */
    public static String nameOf(ClassDesc type) {
        String descriptor = type.descriptorString();
        return type.isClassOrInterface()
                ? descriptor.substring(1, descriptor.length() - 1).replace('/', '.')
                : descriptor;
    }

    public boolean is(String className, String memberName) {
        return owner.equals(className) && name.equals(memberName);
    }

    public MethodTypeDesc methodType() {
        return MethodTypeDesc.ofDescriptor(descriptor);
    }
}
