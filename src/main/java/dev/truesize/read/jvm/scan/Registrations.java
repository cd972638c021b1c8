package dev.truesize.read.jvm.scan;

import dev.truesize.binding.JavaClass;
import dev.truesize.read.jvm.code.ClassFiles;
import dev.truesize.read.jvm.code.Expression;
import dev.truesize.read.jvm.code.Flow;
import dev.truesize.read.jvm.code.MemberRef;
import dev.truesize.read.jvm.code.Runtimes;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The classes that are handed to JNA's {@code Native.register} or {@code Native.load}, or to JNR's loader. */
final class Registrations {
    private static final String JNR_LOADER = "jnr.ffi.LibraryLoader";
    private static final Set<String> JNR_OPTIONS = Set.of("map", "mapper", "option", "convention", "stdcall");
    private static final Set<String> JNA_MAPPERS =
            Set.of("function-mapper", "type-mapper", "calling-convention", "com/sun/jna/win32/W32APIOptions");

    private static final Set<String> CARRIERS = Set.of("Class", "Class[]", "List", "Set", "Collection", "Iterable");
    private static final int MAX_HANDOVERS = 3;

    private final ClassFiles files;
    private final Map<String, List<JavaClass.Registrar>> registrars = new HashMap<>();

    private Registrations(
            ClassFiles files, Predicate<MemberRef> registers, BiPredicate<MethodModel, MemberRef> givesOptions) {
        this.files = files;
        for (MethodModel method : files.callersOf(registers)) {
            if (!Runtimes.own(MemberRef.of(method).owner())) {
                Flow.of(method).invocations().stream()
                        .map(Flow.Invocation::call)
                        .filter(call -> registers.test(call.method()))
                        .forEach(call -> add(method, call, givesOptions.test(method, call.method())));
            }
        }
    }

    static Registrations withJna(ClassFiles files) {
        boolean opensWithOptions = files
                .callersOf(callee -> callee.owner().equals("com.sun.jna.NativeLibrary")
                        && callee.methodType().parameterList().contains(ConstantDescs.CD_Map))
                .stream()
                .anyMatch(caller -> !Runtimes.own(MemberRef.of(caller).owner()));
        return new Registrations(
                files,
                callee -> callee.is("com.sun.jna.Native", "register"),
                (_, callee) -> opensWithOptions
                        && callee.methodType().parameterList().contains(ClassDesc.of("com.sun.jna.NativeLibrary")));
    }

    /** Most options, such as an encoding, change no call. Those that do are named by a key, or come from JNA's own maps. */
    static Registrations ofJnaInterfaces(ClassFiles files) {
        boolean namesMappers = files.all().stream()
                .filter(model -> !Runtimes.own(ClassFiles.nameOf(model)))
                .flatMap(ClassFiles::constants)
                .anyMatch(entry ->
                        entry instanceof Utf8Entry text && JNA_MAPPERS.stream().anyMatch(text::equalsString));
        return new Registrations(
                files,
                callee -> (callee.is("com.sun.jna.Native", "load") || callee.is("com.sun.jna.Native", "loadLibrary"))
                        && callee.methodType().parameterList().contains(ConstantDescs.CD_Map),
                (_, _) -> namesMappers);
    }

    static Registrations withJnr(ClassFiles files) {
        return new Registrations(
                files,
                callee -> callee.is(JNR_LOADER, "create")
                        || callee.is(JNR_LOADER, "loadLibrary")
                        || callee.is("jnr.ffi.Library", "loadLibrary"),
                (caller, callee) -> callee.methodType().parameterList().contains(ConstantDescs.CD_Map)
                        || ClassFiles.references(caller.parent().orElseThrow())
                                .anyMatch(
                                        used -> used.owner().equals(JNR_LOADER) && JNR_OPTIONS.contains(used.name())));
    }

    /** The methods that register a class; none if it is not registered. */
    List<JavaClass.Registrar> of(String className) {
        return registrars.getOrDefault(className, List.of()).stream().distinct().toList();
    }

    private void add(MethodModel caller, Expression.Call call, boolean givesOptions) {
        String owner = MemberRef.of(caller).owner();
        int index = call.method().methodType().parameterList().indexOf(ConstantDescs.CD_Class);
        if (index < 0) {
            // JNA takes the calling class, or the nearest one around it that has native methods.
            for (String name = owner; !name.isEmpty(); name = name.substring(0, Math.max(0, name.lastIndexOf('$')))) {
                add(name, caller, givesOptions);
            }
        } else if (call.operands().get(index) instanceof Expression.Constant(ClassDesc literal)) {
            add(MemberRef.nameOf(literal), caller, givesOptions);
        } else {
            add(owner, caller, givesOptions);
            addLiteralsAround(owner, givesOptions);
        }
    }

    /** A class that arrives as a value was written as a literal by the class that registers, or by one that hands classes on to it. */
    private void addLiteralsAround(String registering, boolean givesOptions) {
        Set<String> carriers = new LinkedHashSet<>(Set.of(registering));
        for (int step = 0; step < MAX_HANDOVERS; step++) {
            List<MethodModel> callers =
                    files.callersOf(callee -> carriers.contains(callee.owner()) && takesClasses(callee));
            callers.forEach(caller -> carriers.add(MemberRef.of(caller).owner()));
        }
        carriers.stream()
                .flatMap(name -> files.find(name).stream())
                .flatMap(carrier -> carrier.methods().stream())
                .forEach(method -> literals(method).forEach(name -> add(name, method, givesOptions)));
    }

    private static boolean takesClasses(MemberRef method) {
        return method.methodType().parameterList().stream().anyMatch(type -> CARRIERS.contains(type.displayName()));
    }

    private static Stream<String> literals(MethodModel method) {
        return method.code().stream()
                .flatMap(CodeModel::elementStream)
                .flatMap(element ->
                        element instanceof ConstantInstruction load && load.constantValue() instanceof ClassDesc type
                                ? Stream.of(MemberRef.nameOf(type))
                                : Stream.empty());
    }

    private void add(String registered, MethodModel by, boolean givesOptions) {
        MemberRef method = MemberRef.of(by);
        registrars
                .computeIfAbsent(registered, _ -> new ArrayList<>())
                .add(new JavaClass.Registrar(
                        method.owner(),
                        new JavaClass.Member(
                                method.name(),
                                method.descriptor(),
                                JavaClass.Use.LINKS,
                                by.flags().has(AccessFlag.STATIC),
                                null),
                        givesOptions));
    }
}
