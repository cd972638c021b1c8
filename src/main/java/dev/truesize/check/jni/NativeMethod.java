package dev.truesize.check.jni;

import static java.util.stream.Collectors.joining;

import dev.truesize.binding.JavaClass;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/** A method that the JVM links to a C function. */
record NativeMethod(String owner, String name, String descriptor, boolean isStatic) {
    static List<NativeMethod> of(JavaClass owner) {
        return owner.members(JavaClass.Use.JNI).stream()
                .map(member -> new NativeMethod(owner.name(), member.name(), member.descriptor(), member.isStatic()))
                .toList();
    }

    String source() {
        return owner + "#" + name;
    }

    MethodTypeDesc type() {
        return MethodTypeDesc.ofDescriptor(descriptor);
    }

    /** The names that the JVM looks for, in its order: without the parameters' types, and then with them. */
    List<String> symbols() {
        String plain = "Java_" + escape(owner) + "_" + escape(name);
        return List.of(plain, plain + "__" + escape(descriptor.substring(1, descriptor.indexOf(')'))));
    }

    private static String escape(String text) {
        return text.chars()
                .mapToObj(unit -> switch (unit) {
                    case '.', '/' -> "_";
                    case '_' -> "_1";
                    case ';' -> "_2";
                    case '[' -> "_3";
                    default ->
                        unit < 128 && Character.isLetterOrDigit(unit)
                                ? Character.toString(unit)
                                : "_0%04x".formatted(unit);
                })
                .collect(joining());
    }
}
