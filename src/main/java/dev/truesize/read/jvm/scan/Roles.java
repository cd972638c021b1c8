package dev.truesize.read.jvm.scan;

import dev.truesize.binding.JavaClass.Role;
import dev.truesize.read.jvm.code.ClassFiles;
import dev.truesize.read.jvm.code.MemberRef;
import dev.truesize.read.jvm.code.Runtimes;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.reflect.AccessFlag;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the struct classes, library interfaces and callbacks of a class path. */
final class Roles {
    private static final Map<String, Role> ROOTS = Map.ofEntries(
            Map.entry("com.sun.jna.Structure", Role.JNA_STRUCTURE),
            Map.entry("com.sun.jna.Union", Role.JNA_STRUCTURE),
            Map.entry("com.sun.jna.Library", Role.JNA_LIBRARY),
            Map.entry("com.sun.jna.win32.StdCallLibrary", Role.JNA_LIBRARY),
            Map.entry("com.sun.jna.Callback", Role.JNA_CALLBACK),
            Map.entry("com.sun.jna.win32.StdCallLibrary$StdCallCallback", Role.JNA_CALLBACK),
            Map.entry("jnr.ffi.Struct", Role.JNR_STRUCT),
            Map.entry("jnr.ffi.Union", Role.JNR_STRUCT),
            Map.entry("jnr.ffi.StructLayout", Role.JNR_STRUCT),
            Map.entry("org.lwjgl.system.Struct", Role.LWJGL_STRUCT),
            Map.entry("org.lwjgl.system.CallbackI", Role.LWJGL_CALLBACK));

    private final ClassFiles files;
    private final Registrations jnr;
    private final Set<String> implemented;

    Roles(ClassFiles files, Registrations jnr) {
        this.files = files;
        this.jnr = jnr;
        this.implemented = files.all().stream()
                .flatMap(model -> model.interfaces().stream())
                .map(MemberRef::nameOf)
                .collect(Collectors.toSet());
    }

    Role of(ClassModel model) {
        Role inherited = files.lineage(ClassFiles.nameOf(model)).stream()
                .filter(ROOTS::containsKey)
                .findFirst()
                .map(ROOTS::get)
                .orElseGet(() -> withoutMarker(model));
        boolean counts =
                switch (inherited) {
                    case JNA_STRUCTURE, JNR_STRUCT ->
                        !model.flags().has(AccessFlag.ABSTRACT) && hasOwnLayout(model, inherited);
                    case JNA_LIBRARY -> isInterface(model);
                    case JNA_CALLBACK -> isInterface(model) ? hasAbstractMethod(model) : implementsRoot(model);
                    case LWJGL_CALLBACK -> isInterface(model) && hasAbstractMethod(model);
                    case JNR_LIBRARY, JNR_CALLBACK, LWJGL_STRUCT, PLAIN -> true;
                };
        return counts ? inherited : Role.PLAIN;
    }

    /** JNR loads any interface. One that uses JNR's types, and that nothing implements or extends, can have no other purpose. */
    private Role withoutMarker(ClassModel model) {
        String name = ClassFiles.nameOf(model);
        if (model.methods().stream().anyMatch(Roles::isDelegate)) {
            return Role.JNR_CALLBACK;
        }
        return isInterface(model)
                        && (!jnr.of(name).isEmpty()
                                || (!implemented.contains(name) && hasAbstractMethod(model) && usesJnr(model)))
                ? Role.JNR_LIBRARY
                : Role.PLAIN;
    }

    private static boolean isDelegate(MethodModel method) {
        return method.findAttribute(Attributes.runtimeVisibleAnnotations()).stream()
                .flatMap(attribute -> attribute.annotations().stream())
                .anyMatch(annotation -> annotation.className().equalsString("Ljnr/ffi/annotations/Delegate;"));
    }

    private static boolean usesJnr(ClassModel model) {
        return ClassFiles.constants(model)
                .anyMatch(entry ->
                        entry instanceof Utf8Entry text && text.stringValue().contains("Ljnr/ffi/"));
    }

    /** A subclass that adds no field, such as ByReference, repeats the layout of a parent that is counted itself. */
    private boolean hasOwnLayout(ClassModel model, Role role) {
        for (String name : files.lineage(ClassFiles.nameOf(model))) {
            Optional<ClassModel> ancestor = files.find(name).filter(_ -> !Runtimes.own(name));
            if (ancestor.isEmpty()
                    || (!name.equals(ClassFiles.nameOf(model))
                            && !ancestor.get().flags().has(AccessFlag.ABSTRACT))) {
                return false;
            }
            if (ancestor.get().fields().stream().anyMatch(field -> isMember(field, role))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isMember(FieldModel field, Role role) {
        return !field.flags().has(AccessFlag.STATIC)
                && (role == Role.JNR_STRUCT || field.flags().has(AccessFlag.PUBLIC));
    }

    private static boolean implementsRoot(ClassModel model) {
        return model.interfaces().stream().anyMatch(parent -> ROOTS.containsKey(MemberRef.nameOf(parent)));
    }

    private static boolean isInterface(ClassModel model) {
        return model.flags().has(AccessFlag.INTERFACE);
    }

    private static boolean hasAbstractMethod(ClassModel model) {
        return model.methods().stream().anyMatch(method -> method.flags().has(AccessFlag.ABSTRACT));
    }
}
