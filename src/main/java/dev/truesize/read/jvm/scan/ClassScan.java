package dev.truesize.read.jvm.scan;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.JavaClass.Member;
import dev.truesize.binding.JavaClass.Role;
import dev.truesize.binding.JavaClass.Use;
import dev.truesize.model.InputException;
import dev.truesize.read.jvm.code.ClassFiles;
import dev.truesize.read.jvm.code.Expression;
import dev.truesize.read.jvm.code.Flow;
import dev.truesize.read.jvm.code.LayoutSites;
import dev.truesize.read.jvm.code.LinkSites;
import dev.truesize.read.jvm.code.MemberRef;
import dev.truesize.read.jvm.code.Runtimes;
import dev.truesize.read.jvm.code.UntypedUse;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.foreign.MemoryLayout;
import java.lang.reflect.AccessFlag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Lists the bindings of a class path without loading any class, so that only classes with bindings are ever initialised. */
public final class ClassScan {
    private final FieldScan fields;
    private final LinkSites sites;
    private final Registrations jna;
    private final Registrations jnaInterfaces;
    private final Registrations jnr;
    private final Roles roles;

    private ClassScan(ClassFiles files) {
        this.fields = new FieldScan(files);
        this.sites = new LinkSites(files);
        this.jna = Registrations.withJna(files);
        this.jnaInterfaces = Registrations.ofJnaInterfaces(files);
        this.jnr = Registrations.withJnr(files);
        this.roles = new Roles(files, jnr);
    }

    public static List<JavaClass> of(List<Path> classPath) {
        ClassFiles files = ClassFiles.read(classPath);
        try {
            ClassScan scan = new ClassScan(files);
            return files.all().stream()
                    .filter(model -> !Runtimes.own(ClassFiles.nameOf(model)))
                    .map(scan::describe)
                    .filter(one -> !one.isEmpty())
                    .toList();
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            // A class file is parsed bit by bit, as it is used.
            throw new InputException("a class file on the class path is damaged: " + e.getMessage(), e);
        }
    }

    /** LWJGL calls through a function's address with one of this class's methods, whose name spells the types. */
    public static boolean isLwjglDispatcher(MemberRef method) {
        return method.owner().equals("org.lwjgl.system.JNI")
                && (method.name().startsWith("invoke") || method.name().startsWith("call"));
    }

    /** Whether a method gives the address of the symbol that its last argument names. */
    public static boolean isLwjglLookup(MemberRef method) {
        return method.owner().startsWith("org.lwjgl.") && method.name().contains("FunctionAddress");
    }

    private JavaClass describe(ClassModel model) {
        String name = ClassFiles.nameOf(model);
        Role role = roles.of(model);
        List<Member> members = new ArrayList<>();
        Set<String> addresses = functionAddresses(model);
        model.fields().stream()
                .flatMap(field -> fields.describe(field).stream())
                .filter(field -> !addresses.contains(field.name()))
                .forEach(members::add);
        Use natives = jna.of(name).isEmpty() && model.methods().stream().noneMatch(ClassScan::isNativeWithJnaTypes)
                ? Use.JNI
                : Use.JNA_NATIVE;
        for (MethodModel method : model.methods()) {
            (method.flags().has(AccessFlag.NATIVE) ? List.of(natives) : usesOf(method, role))
                    .forEach(use -> members.add(member(method, use)));
        }
        ClassFiles.callersIn(model, ClassScan::isLwjglDispatcher)
                .forEach(method -> members.add(member(method, Use.LWJGL_CALL)));
        UntypedUse.methodsIn(model).forEach(method -> members.add(member(method, Use.UNTYPED_CALL)));
        boolean hasLayoutMember = members.stream().anyMatch(member -> member.use() == Use.LAYOUT);
        ClassFiles.callersIn(model, LayoutSites::makesGroup).stream()
                .filter(method -> LayoutSites.keepsItsLayouts(method, hasLayoutMember))
                .forEach(method -> members.add(member(method, Use.LOCAL_LAYOUT)));
        return new JavaClass(name, role, members, registrationsFor(role).of(name));
    }

    private Registrations registrationsFor(Role role) {
        return switch (role) {
            case JNR_LIBRARY -> jnr;
            case JNA_LIBRARY -> jnaInterfaces;
            default -> jna;
        };
    }

    /** LWJGL keeps the address of each function in a static final long, which is no constant. */
    private static Set<String> functionAddresses(ClassModel model) {
        return ClassFiles.callersIn(model, ClassScan::isLwjglLookup).stream()
                .flatMap(method -> Flow.of(method).stores().entrySet().stream())
                .filter(store -> store.getValue() instanceof Expression.Call call && isLwjglLookup(call.method()))
                .map(store -> store.getKey().name())
                .collect(Collectors.toSet());
    }

    /** Such a method shows that JNA maps its class, even where the code that registers it is not on the class path. */
    private static boolean isNativeWithJnaTypes(MethodModel method) {
        return method.flags().has(AccessFlag.NATIVE)
                && method.methodType().stringValue().contains("Lcom/sun/jna/");
    }

    private List<Use> usesOf(MethodModel method, Role role) {
        if (method.flags().has(AccessFlag.ABSTRACT)) {
            // JNR answers getRuntime itself.
            return role.isLibrary() && !method.methodType().equalsString("()Ljnr/ffi/Runtime;")
                    ? List.of(Use.LIBRARY_METHOD)
                    : List.of();
        }
        boolean links = sites.hasSites(method);
        List<Use> uses = new ArrayList<>(links ? List.of(Use.LINKS) : List.of());
        if (method.flags().has(AccessFlag.STATIC) && !method.flags().has(AccessFlag.SYNTHETIC)) {
            String type = method.methodType().stringValue();
            // Such a method makes a variadic call, for the layouts of the further arguments.
            boolean takesLayouts = type.startsWith("([" + MemoryLayout.class.descriptorString() + ")");
            if (FieldScan.LAYOUTS.contains(type.replace("()", ""))) {
                uses.add(Use.LAYOUT);
            } else if (type.equals("()" + FieldScan.HANDLE)
                    || (takesLayouts && (links || type.endsWith(FieldScan.HANDLE)))) {
                uses.add(Use.HANDLE);
            }
        }
        return uses;
    }

    private static Member member(MethodModel method, Use use) {
        return new Member(
                method.methodName().stringValue(),
                method.methodType().stringValue(),
                use,
                method.flags().has(AccessFlag.STATIC),
                null);
    }
}
