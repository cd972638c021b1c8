package dev.truesize.read.jvm.style;

import dev.truesize.binding.JavaClass;
import dev.truesize.read.jvm.sandbox.LibraryNatives;
import dev.truesize.read.jvm.sandbox.StaticMembers;
import dev.truesize.read.jvm.sandbox.Substitutes;
import java.lang.constant.ConstantDescs;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the code that hands a class to JNA or JNR, where that code may pass mappers that change the calls. */
final class Registrars {
    private final ClassLoader loader;
    private final Set<JavaClass.Registrar> tried = new HashSet<>();

    Registrars(ClassLoader loader) {
        this.loader = loader;
    }

    /** The options that a class is registered with. Refuses if it may have some, and they cannot be learnt. */
    Map<?, ?> optionsOf(JavaClass library) throws Throwable {
        List<JavaClass.Registrar> withOptions = library.registrars().stream()
                .filter(JavaClass.Registrar::mayGiveOptions)
                .toList();
        if (withOptions.isEmpty()) {
            return Map.of();
        }
        Class<?> type = Class.forName(library.name(), true, loader);
        for (JavaClass.Registrar registrar : withOptions) {
            Class.forName(registrar.owner(), true, loader);
            if (LibraryNatives.optionsOf(type).isEmpty() && tried.add(registrar)) {
                run(registrar);
            }
        }
        String first = withOptions.getFirst().owner();
        return LibraryNatives.optionsOf(type)
                .orElseThrow(() -> new Unreadable(first + " may register it with mappers, but "
                        + Substitutes.failureOf(first)
                                .map(failure -> "its initialiser failed: " + Substitutes.describe(failure))
                                .orElse("only in code that needs arguments")));
    }

    private void run(JavaClass.Registrar registrar) throws Throwable {
        JavaClass.Member method = registrar.method();
        if (!method.descriptor().startsWith("()") || method.name().equals(ConstantDescs.CLASS_INIT_NAME)) {
            return;
        }
        if (method.isStatic()) {
            new StaticMembers(loader).read(registrar.owner(), method);
        } else if (method.name().equals(ConstantDescs.INIT_NAME)) {
            new StaticMembers(loader).instantiate(registrar.owner());
        }
    }
}
