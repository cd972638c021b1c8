package dev.truesize.read.jvm;

import dev.truesize.binding.JavaClass;
import dev.truesize.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.UnionLayout;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.AccessFlag;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Reads the class files of a class path without loading any, so that only classes with bindings are ever initialised. */
public final class ClassScan {
    private static final Set<String> LAYOUTS = Stream.<Class<?>>of(
                    MemoryLayout.class, GroupLayout.class, StructLayout.class, UnionLayout.class)
            .map(Class::descriptorString)
            .collect(Collectors.toSet());
    private static final String HANDLE = MethodHandle.class.descriptorString();
    private static final String DESCRIPTOR = FunctionDescriptor.class.descriptorString();
    private static final Map<String, JavaClass.Role> ROOTS = Map.of(
            "com.sun.jna.Structure", JavaClass.Role.JNA_STRUCTURE,
            "com.sun.jna.Union", JavaClass.Role.JNA_STRUCTURE,
            "com.sun.jna.Library", JavaClass.Role.JNA_LIBRARY,
            "com.sun.jna.win32.StdCallLibrary", JavaClass.Role.JNA_LIBRARY,
            "com.sun.jna.Callback", JavaClass.Role.JNA_CALLBACK,
            "com.sun.jna.win32.StdCallLibrary$StdCallCallback", JavaClass.Role.JNA_CALLBACK,
            "org.lwjgl.system.Struct", JavaClass.Role.LWJGL_STRUCT);

    /** JNA itself is on the class path to be run, and binds nothing of the user's. */
    private static final Pattern JNA = Pattern.compile("com\\.sun\\.jna\\.(?:(?:ptr|win32|internal)\\.)?[^.]+");

    private final Map<String, Scanned> classes = new TreeMap<>();
    private final Set<String> registering = new HashSet<>();

    private record Scanned(
            List<String> parents, int flags, boolean hasFields, boolean hasMethods, List<JavaClass.Member> members) {}

    private ClassScan() {}

    public static List<JavaClass> of(List<Path> classPath) {
        ClassScan scan = new ClassScan();
        for (Path entry : classPath) {
            try {
                if (Files.isDirectory(entry)) {
                    scan.addFolder(entry);
                } else {
                    scan.addJar(entry);
                }
            } catch (IOException | IllegalArgumentException e) {
                throw new InputException(
                        entry + " is no jar or folder of classes that this JDK reads: " + e.getMessage(), e);
            }
        }
        return scan.classes.entrySet().stream()
                .filter(one -> !JNA.matcher(one.getKey()).matches())
                .map(one -> scan.describe(one.getKey(), one.getValue()))
                .filter(one -> !one.isEmpty())
                .toList();
    }

    private JavaClass describe(String name, Scanned scanned) {
        JavaClass.Role role = inheritedRole(name, new HashSet<>());
        boolean isInterface = (scanned.flags() & ClassFile.ACC_INTERFACE) != 0;
        // A subclass that adds no field, such as ByReference, has the layout of its parent.
        boolean counts =
                switch (role) {
                    case JNA_STRUCTURE -> (scanned.flags() & ClassFile.ACC_ABSTRACT) == 0 && scanned.hasFields();
                    case JNA_LIBRARY -> isInterface;
                    case JNA_CALLBACK -> isInterface && scanned.hasMethods();
                    case LWJGL_STRUCT, PLAIN -> true;
                };
        boolean isMapped = registering.contains(name.replaceFirst("\\$.*", ""));
        return new JavaClass(name, counts ? role : JavaClass.Role.PLAIN, scanned.members())
                .keeping(member -> isMapped || member.use() != JavaClass.Use.NATIVE);
    }

    private JavaClass.Role inheritedRole(String name, Set<String> seen) {
        Scanned scanned = classes.get(name);
        if (ROOTS.containsKey(name) || scanned == null || !seen.add(name)) {
            return ROOTS.getOrDefault(name, JavaClass.Role.PLAIN);
        }
        return scanned.parents().stream()
                .map(parent -> inheritedRole(parent, seen))
                .filter(role -> role != JavaClass.Role.PLAIN)
                .findFirst()
                .orElse(JavaClass.Role.PLAIN);
    }

    private void addFolder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(one -> one.toString().endsWith(".class")).toList()) {
                add(ClassFile.of().parse(file));
            }
        }
    }

    private void addJar(Path file) throws IOException {
        try (JarFile jar = new JarFile(file.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
            for (JarEntry entry : jar.versionedStream()
                    .filter(one -> one.getName().endsWith(".class"))
                    .toList()) {
                try (InputStream stream = jar.getInputStream(entry)) {
                    add(ClassFile.of().parse(stream.readAllBytes()));
                }
            }
        }
    }

    private void add(ClassModel model) {
        String name = nameOf(model.thisClass());
        Set<String> called = new HashSet<>();
        for (PoolEntry entry : model.constantPool()) {
            if (entry instanceof MemberRefEntry reference) {
                called.add(reference.owner().asInternalName() + "." + reference.name());
            }
        }
        if (called.contains("com/sun/jna/Native.register")) {
            registering.add(name.replaceFirst("\\$.*", ""));
        }
        List<JavaClass.Member> members = new ArrayList<>();
        model.fields().forEach(field -> describe(field).ifPresent(members::add));
        boolean links = called.contains("java/lang/foreign/Linker.downcallHandle");
        model.methods().forEach(method -> members.addAll(describe(method, links)));
        classes.putIfAbsent(
                name,
                new Scanned(
                        Stream.concat(model.superclass().stream(), model.interfaces().stream())
                                .map(ClassScan::nameOf)
                                .toList(),
                        model.flags().flagsMask(),
                        model.fields().stream()
                                .anyMatch(field -> field.flags().has(AccessFlag.PUBLIC)
                                        && !field.flags().has(AccessFlag.STATIC)),
                        model.methods().stream()
                                .anyMatch(method -> method.flags().has(AccessFlag.ABSTRACT)),
                        members));
    }

    private static Optional<JavaClass.Member> describe(FieldModel field) {
        String name = field.fieldName().stringValue();
        String type = field.fieldType().stringValue();
        boolean isStatic = field.flags().has(AccessFlag.STATIC);
        boolean suppliesHandle = type.equals(Supplier.class.descriptorString())
                && field.findAttribute(Attributes.signature())
                        .filter(generic -> generic.signature().stringValue().contains(HANDLE))
                        .isPresent();
        JavaClass.Use use = type.equals(HANDLE) || suppliesHandle
                ? JavaClass.Use.HANDLE
                : !isStatic
                        ? null
                        : LAYOUTS.contains(type)
                                ? JavaClass.Use.LAYOUT
                                : type.equals(DESCRIPTOR)
                                        ? JavaClass.Use.DESCRIPTOR
                                        // jextract keeps each member's offset as name$OFFSET.
                                        : type.matches("[BSCIJFD]")
                                                        && field.flags().has(AccessFlag.FINAL)
                                                        && !name.contains("$")
                                                        && !name.equals("serialVersionUID")
                                                ? JavaClass.Use.NUMBER
                                                : null;
        String constant = field.findAttribute(Attributes.constantValue())
                .map(value -> value.constant().constantValue().toString())
                .orElse(null);
        boolean isText = isStatic && constant != null && type.equals(String.class.descriptorString());
        return Optional.ofNullable(isText ? JavaClass.Use.TEXT : use)
                .map(found -> new JavaClass.Member(name, type, found, isStatic, constant));
    }

    private static List<JavaClass.Member> describe(MethodModel method, boolean classLinks) {
        String type = method.methodType().stringValue();
        boolean isStatic = method.flags().has(AccessFlag.STATIC);
        boolean links = classLinks
                && method.code().stream()
                        .flatMap(CodeModel::elementStream)
                        .anyMatch(element -> element instanceof InvokeInstruction call
                                && call.name().equalsString("downcallHandle")
                                && call.owner().asInternalName().equals("java/lang/foreign/Linker"));
        List<JavaClass.Use> uses = new ArrayList<>(links ? List.of(JavaClass.Use.LINKS) : List.of());
        if (method.flags().has(AccessFlag.NATIVE)) {
            uses.add(JavaClass.Use.NATIVE);
        } else if (isStatic && !method.flags().has(AccessFlag.SYNTHETIC)) {
            if (LAYOUTS.contains(type.replace("()", ""))) {
                uses.add(JavaClass.Use.LAYOUT);
            } else if (type.equals("()" + HANDLE)
                    || (type.startsWith("([" + MemoryLayout.class.descriptorString() + ")")
                            && (links || type.endsWith(HANDLE)))) {
                // The second kind makes a variadic call, for the layouts of the further arguments.
                uses.add(JavaClass.Use.HANDLE);
            }
        }
        return uses.stream()
                .map(use -> new JavaClass.Member(method.methodName().stringValue(), type, use, isStatic, null))
                .toList();
    }

    private static String nameOf(ClassEntry entry) {
        return entry.asInternalName().replace('/', '.');
    }
}
