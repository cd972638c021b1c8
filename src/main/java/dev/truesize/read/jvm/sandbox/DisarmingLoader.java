package dev.truesize.read.jvm.sandbox;

import dev.truesize.read.jvm.code.MemberRef;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads classes with their ways into native code replaced, as the target's libraries are not here. */
public final class DisarmingLoader extends URLClassLoader {
    private static final ClassDesc SUBSTITUTES = ClassDesc.of(Substitutes.class.getName());
    private static final ClassDesc NATIVES = ClassDesc.of(LibraryNatives.class.getName());
    private static final Map<String, Class<?>> SHARED = Stream.of(
                    Substitutes.class, Downcalls.class, LibraryNatives.class)
            .collect(Collectors.toMap(Class::getName, type -> type));
    private static final Pattern SUBSTITUTED = Pattern.compile(
            "java/lang/(?:(?:System|Runtime)\\.(?:load|loadLibrary|exit|halt)|foreign/Linker\\.canonicalLayouts|foreign/Linker\\$Option\\.captureStateLayout)");
    private static final Pattern LINKING = Pattern.compile(
            "java/lang/foreign/(?:SymbolLookup\\.(?:library|loader)Lookup"
                    + "|Linker\\.(?:defaultLookup|downcallHandle|upcallStub)|Linker\\$Option\\.(?:firstVariadicArg|captureCallState))");

    private static final MemberRef JNA_HANDLER = new MemberRef(
            "com.sun.jna.Library$Handler",
            ConstantDescs.INIT_NAME,
            "(Ljava/lang/String;Ljava/lang/Class;Ljava/util/Map;)V");

    private final ReaderRequest request;

    public DisarmingLoader(ReaderRequest request) throws IOException {
        super(new URL[0], getPlatformClassLoader());
        this.request = request;
        for (String entry : request.classPath()) {
            addURL(Path.of(entry).toUri().toURL());
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (SHARED.containsKey(name)) {
            return SHARED.get(name);
        }
        if (request.blocked().containsKey(name)) {
            throw new LinkageError(name + " is left out: " + request.blocked().get(name));
        }
        try (InputStream stream = getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (stream == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] rewritten = disarm(stream.readAllBytes(), name);
            return defineClass(name, rewritten, 0, rewritten.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    /** The class whose static method of the same name is called in place of a method of the JDK. */
    static Optional<Class<?>> substituteFor(MemberRef method) {
        String name = method.owner().replace('.', '/') + "." + method.name();
        if (SUBSTITUTED.matcher(name).matches()) {
            return Optional.of(Substitutes.class);
        }
        return LINKING.matcher(name).matches() ? Optional.of(Downcalls.class) : Optional.empty();
    }

    /** Whether a field is the JDK's layout of an address, which has the host's size. */
    static boolean isAddressLayout(MemberRef field) {
        return field.owner().startsWith("java.lang.foreign.") && field.name().matches("ADDRESS(_UNALIGNED)?");
    }

    private byte[] disarm(byte[] original, String className) {
        ClassFile files = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS);
        return files.transformClass(files.parse(original), (builder, element) -> {
            switch (element) {
                // Classes from the years when FFM was a preview are marked as fit for that one JDK.
                case ClassFileVersion version ->
                    builder.withVersion(Math.max(version.majorVersion(), ClassFile.JAVA_5_VERSION), 0);
                case MethodModel method
                when LibraryNatives.replaces(className, method) ->
                    builder.withMethodBody(
                            method.methodName(),
                            method.methodType(),
                            method.flags().flagsMask() & ~ClassFile.ACC_NATIVE,
                            code -> callAnswer(code, className, method));
                case MethodModel method
                when MemberRef.of(method).equals(JNA_HANDLER) ->
                    builder.transformMethod(method, MethodTransform.transformingCode(new OptionsReporter()));
                case MethodModel method ->
                    builder.transformMethod(
                            method,
                            MethodTransform.transformingCode(new Rewriter(
                                    method.methodName().equalsString(ConstantDescs.CLASS_INIT_NAME) ? className : null,
                                    request.platform().bigEndian())));
                default -> builder.with(element);
            }
        });
    }

    /** Of the arguments, only objects and ints are passed on. */
    private static void callAnswer(CodeBuilder code, String className, MethodModel method) {
        MethodTypeDesc type = method.methodTypeSymbol();
        if (method.flags().has(AccessFlag.STATIC)) {
            code.ldc(ClassDesc.of(className));
        } else {
            code.aload(code.receiverSlot());
        }
        code.ldc(method.methodName().stringValue())
                .loadConstant(type.parameterCount())
                .anewarray(ConstantDescs.CD_Object);
        for (int i = 0; i < type.parameterCount(); i++) {
            if (!type.parameterType(i).isPrimitive()) {
                code.dup().loadConstant(i).aload(code.parameterSlot(i)).aastore();
            } else if (type.parameterType(i).equals(ConstantDescs.CD_int)) {
                code.dup()
                        .loadConstant(i)
                        .iload(code.parameterSlot(i))
                        .invokestatic(
                                ConstantDescs.CD_Integer,
                                "valueOf",
                                MethodTypeDesc.of(ConstantDescs.CD_Integer, ConstantDescs.CD_int))
                        .aastore();
            }
        }
        code.invokestatic(
                NATIVES,
                "answer",
                MethodTypeDesc.of(
                        ConstantDescs.CD_Object,
                        ConstantDescs.CD_Object,
                        ConstantDescs.CD_String,
                        ConstantDescs.CD_Object.arrayType()));
        TypeKind result = TypeKind.from(type.returnType());
        if (result == TypeKind.REFERENCE) {
            code.checkcast(type.returnType());
        } else if (result != TypeKind.VOID) {
            code.invokestatic(NATIVES, "asNumber", MethodTypeDesc.of(ConstantDescs.CD_long, ConstantDescs.CD_Object))
                    .conversion(TypeKind.LONG, result.asLoadable());
        }
        code.return_(result);
    }

    /** Makes the constructor of JNA's handler report its interface and its options. */
    private record OptionsReporter() implements CodeTransform {
        @Override
        public void atStart(CodeBuilder code) {
            code.aload(code.parameterSlot(1))
                    .aload(code.parameterSlot(2))
                    .invokestatic(
                            NATIVES,
                            "noteOptions",
                            MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_Class, ConstantDescs.CD_Map));
        }

        @Override
        public void accept(CodeBuilder code, CodeElement element) {
            code.with(element);
        }
    }

    /** Also makes an initialiser survive its own failure, which keeps the fields that it had set by then. */
    private record Rewriter(@Nullable String initialised, boolean bigEndian) implements CodeTransform {
        @Override
        public void accept(CodeBuilder code, CodeElement element) {
            switch (element) {
                case InvokeInstruction call
                when call.owner().asInternalName().startsWith("java/lang/") -> substitute(code, call);
                case FieldInstruction field
                when isAddressLayout(MemberRef.of(field.field())) -> {
                    ClassDesc layout = field.typeSymbol();
                    code.invokestatic(SUBSTITUTES, "address", MethodTypeDesc.of(layout));
                    if (!field.name().equalsString("ADDRESS")) {
                        code.lconst_1()
                                .invokeinterface(
                                        layout, "withByteAlignment", MethodTypeDesc.of(layout, ConstantDescs.CD_long));
                    }
                }
                // The host's order stands for the target's, so on a big-endian one the two names change places.
                case FieldInstruction field
                when bigEndian && field.owner().asInternalName().equals("java/nio/ByteOrder") ->
                    code.getstatic(
                            field.owner().asSymbol(),
                            field.name().equalsString("BIG_ENDIAN") ? "LITTLE_ENDIAN" : "BIG_ENDIAN",
                            field.typeSymbol());
                default -> code.with(element);
            }
        }

        private static void substitute(CodeBuilder code, InvokeInstruction call) {
            ClassDesc owner = substituteFor(MemberRef.of(call.method()))
                    .flatMap(Class::describeConstable)
                    .orElse(null);
            if (owner == null) {
                code.with(call);
            } else {
                code.invokestatic(
                        owner,
                        call.name().stringValue(),
                        call.opcode() == Opcode.INVOKESTATIC
                                ? call.typeSymbol()
                                : call.typeSymbol()
                                        .insertParameterTypes(0, call.owner().asSymbol()));
            }
        }

        @Override
        public void atEnd(CodeBuilder code) {
            if (initialised != null) {
                Label handler = code.newBoundLabel();
                code.exceptionCatchAll(code.startLabel(), handler, handler)
                        .ldc(initialised)
                        .invokestatic(
                                SUBSTITUTES,
                                "initialiserFailed",
                                MethodTypeDesc.of(
                                        ConstantDescs.CD_void, ConstantDescs.CD_Throwable, ConstantDescs.CD_String))
                        .return_();
            }
        }
    }
}
