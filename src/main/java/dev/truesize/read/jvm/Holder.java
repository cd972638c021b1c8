package dev.truesize.read.jvm;

import dev.truesize.ffm.JavaLayout;
import dev.truesize.read.LoadedLayouts;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.UnionLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessFlag;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** A static field, or a static method without parameters, whose type is a layout. */
record Holder(String className, String member, Class<?> type, boolean isMethod) {
    private static final Map<String, Class<?>> LAYOUT_TYPES = Stream.<Class<?>>of(
                    MemoryLayout.class, GroupLayout.class, StructLayout.class, UnionLayout.class)
            .collect(Collectors.toMap(Class::descriptorString, type -> type));

    /** Reads the class files without loading any, so that only classes with layouts are ever initialised. */
    static List<Holder> findAll(List<Path> classPath) throws IOException {
        Map<String, List<Holder>> byClass = new TreeMap<>();
        for (Path entry : classPath) {
            try {
                if (Files.isDirectory(entry)) {
                    scanFolder(entry, byClass);
                } else {
                    scanJar(entry, byClass);
                }
            } catch (IOException | IllegalArgumentException e) {
                throw new IOException(
                        entry + " is no jar or folder of classes that this JDK reads: " + e.getMessage(), e);
            }
        }
        return byClass.values().stream().flatMap(List::stream).toList();
    }

    String source() {
        return className + "#" + member;
    }

    /** jextract repeats each member's layout as {@code name$LAYOUT} and {@code name$layout()}. That names no type. */
    boolean isOfOneMember() {
        return member.matches(".+\\$(LAYOUT|layout)");
    }

    /** Method handles, unlike reflection, do not resolve the class's other members. */
    LoadedLayouts.Entry read(ClassLoader loader) {
        try {
            Class<?> owner = Class.forName(className, true, loader);
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
            MethodHandle getter = isMethod
                    ? lookup.findStatic(owner, member, MethodType.methodType(type))
                    : lookup.findStaticGetter(owner, member, type);
            if (getter.invoke() instanceof MemoryLayout layout) {
                return new LoadedLayouts.Entry(source(), JavaLayout.of(layout), null);
            }
            return Substitutes.failureOf(className)
                    .map(failure -> failed("its initialiser", failure))
                    .orElse(new LoadedLayouts.Entry(source(), null, "it is null on this target"));
        } catch (Throwable failure) {
            return failed("reading it", failure);
        }
    }

    private LoadedLayouts.Entry failed(String step, Throwable failure) {
        boolean refused = failure instanceof IllegalArgumentException
                && Arrays.stream(failure.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals(MemoryLayout.class.getName()));
        return new LoadedLayouts.Entry(source(), null, step + " failed: " + Substitutes.describe(failure), refused);
    }

    private static void scanFolder(Path folder, Map<String, List<Holder>> byClass) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(one -> one.toString().endsWith(".class")).toList()) {
                scan(Files.readAllBytes(file), byClass);
            }
        }
    }

    private static void scanJar(Path file, Map<String, List<Holder>> byClass) throws IOException {
        try (JarFile jar = new JarFile(file.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
            for (JarEntry entry : jar.versionedStream()
                    .filter(one -> one.getName().endsWith(".class"))
                    .toList()) {
                try (InputStream stream = jar.getInputStream(entry)) {
                    scan(stream.readAllBytes(), byClass);
                }
            }
        }
    }

    private static void scan(byte[] classFile, Map<String, List<Holder>> byClass) {
        ClassModel model = ClassFile.of().parse(classFile);
        String className = model.thisClass().asInternalName().replace('/', '.');
        List<Holder> holders = new ArrayList<>();
        for (FieldModel field : model.fields()) {
            Class<?> type = LAYOUT_TYPES.get(field.fieldType().stringValue());
            if (type != null && field.flags().has(AccessFlag.STATIC)) {
                holders.add(new Holder(className, field.fieldName().stringValue(), type, false));
            }
        }
        for (MethodModel method : model.methods()) {
            Class<?> type = LAYOUT_TYPES.get(method.methodType().stringValue().replace("()", ""));
            if (type != null
                    && method.flags().has(AccessFlag.STATIC)
                    && !method.flags().has(AccessFlag.SYNTHETIC)) {
                holders.add(new Holder(className, method.methodName().stringValue(), type, true));
            }
        }
        byClass.putIfAbsent(className, holders);
    }
}
