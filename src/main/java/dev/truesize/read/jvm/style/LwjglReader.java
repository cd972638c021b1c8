package dev.truesize.read.jvm.style;

import static java.util.Objects.requireNonNull;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.JavaSignature;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.read.jvm.code.Expression;
import dev.truesize.read.jvm.code.Flow;
import dev.truesize.read.jvm.code.MemberRef;
import dev.truesize.read.jvm.sandbox.Substitutes;
import dev.truesize.read.jvm.scan.ClassScan;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads LWJGL's calls and callbacks from their bytecode, with nothing run. A call is {@code JNI.invokePNI(pointer, number,
 * address)}: a letter for the C type of each {@code byte}, {@code short}, {@code long} or array, and a last one for the result.
 */
final class LwjglReader {
    private final Bytecode bytecode;
    private final Map<String, Flow> initialisers = new HashMap<>();

    LwjglReader(Bytecode bytecode) {
        this.bytecode = bytecode;
    }

    List<LoadedBindings.Call> calls(JavaClass owner, JavaClass.Member method) {
        String source = owner.sourceOf(method);
        return Flow.of(bytecode.method(owner, method)).invocations().stream()
                .map(Flow.Invocation::call)
                .filter(call -> ClassScan.isLwjglDispatcher(call.method()))
                .map(call -> symbolOf(call.operands().getLast())
                        .map(symbol ->
                                new LoadedBindings.Call(source, List.of(symbol), signatureOf(call.method()), null))
                        .orElseGet(() -> LoadedBindings.Call.unread(
                                source, "it calls an address that is known only when it runs")))
                .toList();
    }

    /** A static field gets its address by a symbol's name. A field of a capabilities object is named after its function. */
    private Optional<String> symbolOf(Expression address) {
        if (!(address instanceof Expression.Field(MemberRef field, List<Expression> receiver))) {
            return Optional.empty();
        }
        if (!receiver.isEmpty()) {
            return Optional.of(field.name()).filter(_ -> field.owner().contains("Capabilities"));
        }
        return initialiser(field.owner()).stores().get(field) instanceof Expression.Call lookup
                        && ClassScan.isLwjglLookup(lookup.method())
                        && lookup.operands().getLast() instanceof Expression.Constant(String symbol)
                ? Optional.of(symbol)
                : Optional.empty();
    }

    private Flow initialiser(String className) {
        return initialisers.computeIfAbsent(
                className,
                _ -> Flow.of(bytecode.files()
                        .resolve(new MemberRef(className, ConstantDescs.CLASS_INIT_NAME, "()V"))
                        .orElseThrow(() -> new Unreadable(className + " has no initialiser on the class path"))));
    }

    /** A dispatcher whose name starts with {@code call} has the convention of Windows' own functions. */
    private static JavaSignature signatureOf(MemberRef dispatcher) {
        Deque<Character> letters = new ArrayDeque<>();
        dispatcher.name().chars().filter(Character::isUpperCase).forEach(letter -> letters.add((char) letter));
        MethodTypeDesc type = dispatcher.methodType();
        List<JavaSignature.Argument> arguments = new ArrayList<>();
        for (ClassDesc parameter : type.parameterList().subList(0, type.parameterCount() - 1)) {
            arguments.add(argument(
                    switch (TypeKind.from(parameter)) {
                        case BYTE, SHORT, LONG, REFERENCE -> letters.remove();
                        default -> parameter.descriptorString().charAt(0);
                    }));
        }
        if (letters.size() != 1) {
            throw new Unreadable("the name of " + dispatcher.name() + " does not spell its types");
        }
        return new JavaSignature(
                letters.element() == 'V' ? null : argument(letters.element()),
                arguments,
                null,
                JavaSignature.Style.LWJGL,
                dispatcher.name().startsWith("call") && Substitutes.platform().isWindows());
    }

    private static JavaSignature.Argument argument(char letter) {
        JavaLayout layout =
                switch (letter) {
                    case 'Z' -> Carriers.number("boolean", Byte.BYTES);
                    case 'B', 'U' -> Carriers.number("byte", Byte.BYTES);
                    case 'S', 'C' -> Carriers.number("short", Short.BYTES);
                    case 'I' -> Carriers.number("int", Integer.BYTES);
                    case 'J' -> Carriers.number("long", Long.BYTES);
                    case 'N' -> Carriers.number("long", Substitutes.platform().longSize());
                    case 'F' -> Carriers.number("float", Float.BYTES);
                    case 'D' -> Carriers.number("double", Double.BYTES);
                    case 'P' -> Carriers.pointer();
                    default -> throw new Unreadable("LWJGL's type " + letter + " is not known");
                };
        return new JavaSignature.Argument(layout, null, null, letter == 'Z' || letter == 'U' || letter == 'C');
    }

    /** A callback describes itself to libffi: {@code apiCreateCIF([convention,] result, arguments...)}. */
    LoadedBindings.Call callback(String className) {
        List<Expression> operands = initialiser(className).invocations().stream()
                .map(Flow.Invocation::call)
                .filter(call -> call.method().name().equals("apiCreateCIF"))
                .findFirst()
                .orElseThrow(() -> new Unreadable("it does not describe its types to libffi"))
                .operands();
        if (!(operands.getLast() instanceof Expression.Array arguments)) {
            throw new Unreadable("its types are known only when it runs");
        }
        boolean isStdcall = operands.getFirst() instanceof Expression.Call convention
                && convention.method().name().equals("apiStdcall");
        return new LoadedBindings.Call(
                className,
                List.of(),
                new JavaSignature(
                        ffiType(operands.get(operands.size() - 2)),
                        arguments.operands().stream()
                                .map(type -> requireNonNull(ffiType(type)))
                                .toList(),
                        null,
                        JavaSignature.Style.LWJGL,
                        isStdcall && Substitutes.platform().isWindows()),
                null);
    }

    /** Null for {@code void}. A struct by value is built by code, and is left unknown. */
    private static JavaSignature.@Nullable Argument ffiType(Expression type) {
        return switch (type instanceof Expression.Field field ? field.field().name() : "") {
            case "ffi_type_void" -> null;
            case "ffi_type_sint8", "ffi_type_schar" -> argument('B');
            case "ffi_type_uint8", "ffi_type_uchar" -> argument('U');
            case "ffi_type_sint16", "ffi_type_sshort" -> argument('S');
            case "ffi_type_uint16", "ffi_type_ushort" -> argument('C');
            case "ffi_type_sint32", "ffi_type_uint32", "ffi_type_sint", "ffi_type_uint" -> argument('I');
            case "ffi_type_sint64", "ffi_type_uint64" -> argument('J');
            case "ffi_type_slong", "ffi_type_ulong" -> argument('N');
            case "ffi_type_float" -> argument('F');
            case "ffi_type_double" -> argument('D');
            case "ffi_type_pointer" -> argument('P');
            default -> JavaSignature.Argument.UNKNOWN;
        };
    }
}
