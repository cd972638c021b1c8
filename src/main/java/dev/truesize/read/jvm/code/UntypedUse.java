package dev.truesize.read.jvm.code;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.StringEntry;
import java.lang.classfile.instruction.ConstantInstruction;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The ways into native code whose types the bytecode does not declare. They are counted, and never compared. */
public enum UntypedUse {
    JNA_FUNCTION(
            "it calls JNA's Function.invoke, which declares no types",
            callee -> callee.owner().equals("com.sun.jna.Function")
                    && callee.name().startsWith("invoke")),
    JNA_COM(
            "it calls a COM method by its number, which declares no types",
            callee -> callee.name().startsWith("_invokeNative")),
    JNA_VARIABLE(
            "it takes the address of a global variable, which declares no type",
            callee -> callee.is("com.sun.jna.NativeLibrary", "getGlobalVariableAddress")),
    JFFI(
            "it calls jffi's Invoker, whose types are known only when it runs",
            callee -> callee.owner().equals("com.kenai.jffi.Invoker")
                    && callee.name().startsWith("invoke")),
    /** Code that has to compile for a JDK without FFM names the linker's methods in strings. */
    REFLECTED_LINKER("it reaches the FFM linker by reflection", _ -> false);

    private static final Set<Object> LINKER_METHODS = Set.of("downcallHandle", "upcallStub");
    private static final Set<String> REFLECTION = Set.of("java.lang.Class", "java.lang.invoke.MethodHandles$Lookup");

    private final String reason;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas have no state.
    private final Predicate<MemberRef> isCall;

    UntypedUse(String reason, Predicate<MemberRef> isCall) {
        this.reason = reason;
        this.isCall = isCall;
    }

    public String reason() {
        return reason;
    }

    public static Optional<UntypedUse> of(MethodModel method) {
        return namesLinkerMethod(method) && !usesFfmDirectly(method)
                ? Optional.of(REFLECTED_LINKER)
                : ClassFiles.callees(method)
                        .flatMap(callee -> ofCall(callee).stream())
                        .findFirst();
    }

    /** The methods of a class that have such a use. The constant pool rules out most classes. */
    public static List<MethodModel> methodsIn(ClassModel model) {
        boolean mayHaveOne =
                ClassFiles.references(model).anyMatch(callee -> ofCall(callee).isPresent())
                        || ClassFiles.constants(model)
                                .anyMatch(entry -> entry instanceof StringEntry text
                                        && LINKER_METHODS.contains(text.stringValue()));
        return model.methods().stream()
                .filter(method -> mayHaveOne && of(method).isPresent())
                .toList();
    }

    private static Optional<UntypedUse> ofCall(MemberRef callee) {
        return Arrays.stream(values()).filter(use -> use.isCall.test(callee)).findFirst();
    }

    /** To such a method the linker's words are only names, of a member or a symbol. */
    private static boolean usesFfmDirectly(MethodModel method) {
        List<MemberRef> callees = ClassFiles.callees(method).toList();
        return callees.stream().anyMatch(callee -> callee.descriptor().contains("Ljava/lang/foreign/"))
                && callees.stream().map(MemberRef::owner).noneMatch(REFLECTION::contains);
    }

    private static boolean namesLinkerMethod(MethodModel method) {
        return method.code().stream()
                .flatMap(CodeModel::elementStream)
                .anyMatch(element ->
                        element instanceof ConstantInstruction load && LINKER_METHODS.contains(load.constantValue()));
    }
}
