package dev.truesize.read.jvm.code;

import dev.truesize.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.DirectMethodHandleDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.ZipFile;

/** The class files of a class path, by binary name. Of two with one name the first counts, as for the JVM. */
public final class ClassFiles {
    private final Map<String, ClassModel> classes = new TreeMap<>();

    private ClassFiles() {}

    public static ClassFiles read(List<Path> classPath) {
        ClassFiles files = new ClassFiles();
        for (Path entry : classPath) {
            try {
                if (Files.isDirectory(entry)) {
                    files.addFolder(entry);
                } else {
                    files.addJar(entry);
                }
            } catch (IOException | IllegalArgumentException e) {
                throw new InputException(
                        entry + " is no jar or folder of classes that this JDK reads: " + e.getMessage(), e);
            }
        }
        return files;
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
        classes.putIfAbsent(nameOf(model), model);
    }

    public static String nameOf(ClassModel model) {
        return MemberRef.nameOf(model.thisClass());
    }

    /** In the order of their names. */
    public Collection<ClassModel> all() {
        return Collections.unmodifiableCollection(classes.values());
    }

    public Optional<ClassModel> find(String className) {
        return Optional.ofNullable(classes.get(className));
    }

    /** The method that a reference leads to, which a superclass or an interface may declare. */
    public Optional<MethodModel> resolve(MemberRef method) {
        return lineage(method.owner()).stream()
                .flatMap(name -> find(name).stream())
                .flatMap(owner -> owner.methods().stream())
                .filter(one -> one.methodName().equalsString(method.name())
                        && one.methodType().equalsString(method.descriptor()))
                .findFirst();
    }

    /** The names of a class and of all its supertypes, as far as the class path tells. Each superclass precedes the interfaces. */
    public Set<String> lineage(String className) {
        Set<String> names = new LinkedHashSet<>();
        addLineage(className, names);
        return names;
    }

    private void addLineage(String className, Set<String> names) {
        if (names.add(className)) {
            find(className).stream()
                    .flatMap(model -> Stream.concat(model.superclass().stream(), model.interfaces().stream()))
                    .forEach(parent -> addLineage(MemberRef.nameOf(parent), names));
        }
    }

    /** The methods that call a wanted method, or make a lambda of one. */
    public List<MethodModel> callersOf(Predicate<MemberRef> wanted) {
        return classes.values().stream()
                .flatMap(model -> callersIn(model, wanted).stream())
                .toList();
    }

    /** The constant pool names all that a class calls, and is much quicker to search than the code. */
    public static List<MethodModel> callersIn(ClassModel model, Predicate<MemberRef> wanted) {
        return references(model).noneMatch(wanted)
                ? List.of()
                : model.methods().stream()
                        .filter(method -> callees(method).anyMatch(wanted))
                        .toList();
    }

    /** The methods that a class calls. */
    public static Stream<MemberRef> references(ClassModel model) {
        return constants(model)
                .filter(entry -> entry instanceof MemberRefEntry && !(entry instanceof FieldRefEntry))
                .map(entry -> MemberRef.of((MemberRefEntry) entry));
    }

    public static Stream<PoolEntry> constants(ClassModel model) {
        return StreamSupport.stream(model.constantPool().spliterator(), false);
    }

    public static Stream<MemberRef> callees(MethodModel method) {
        return method.code().stream().flatMap(CodeModel::elementStream).flatMap(element -> switch (element) {
            case InvokeInstruction call -> Stream.of(MemberRef.of(call.method()));
            case InvokeDynamicInstruction call ->
                call.bootstrapArgs().stream()
                        .filter(DirectMethodHandleDesc.class::isInstance)
                        .map(body -> MemberRef.of((DirectMethodHandleDesc) body));
            default -> Stream.empty();
        });
    }
}
