package dev.truesize.read.jvm;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.AddressLayout;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Loads classes with their ways into native code replaced by {@link Substitutes}, as the target's libraries are not here. */
final class DisarmingLoader extends URLClassLoader {
    private static final ClassDesc SUBSTITUTES = ClassDesc.of(Substitutes.class.getName());
    private static final Set<String> REPLACED = Set.of(
            "java/lang/System.load",
            "java/lang/System.loadLibrary",
            "java/lang/System.exit",
            "java/lang/Runtime.load",
            "java/lang/Runtime.loadLibrary",
            "java/lang/foreign/SymbolLookup.libraryLookup",
            "java/lang/foreign/SymbolLookup.loaderLookup",
            "java/lang/foreign/Linker.defaultLookup",
            "java/lang/foreign/Linker.downcallHandle",
            "java/lang/foreign/Linker.canonicalLayouts");

    DisarmingLoader(List<Path> classPath) throws IOException {
        super(new URL[0], getPlatformClassLoader());
        for (Path entry : classPath) {
            addURL(entry.toUri().toURL());
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(Substitutes.class.getName())) {
            return Substitutes.class;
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

    private static byte[] disarm(byte[] original, String className) {
        ClassFile files = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS);
        return files.transformClass(files.parse(original), (builder, element) -> {
            switch (element) {
                // Classes from the years when FFM was a preview are marked as fit for that one JDK.
                case ClassFileVersion version -> builder.withVersion(version.majorVersion(), 0);
                case MethodModel method ->
                    builder.transformMethod(
                            method,
                            MethodTransform.transformingCode(new Rewriter(
                                    method.methodName().equalsString(ConstantDescs.CLASS_INIT_NAME)
                                            ? className
                                            : null)));
                default -> builder.with(element);
            }
        });
    }

    /** Also makes an initialiser survive its own failure, which keeps the fields that it had set by then. */
    private static final class Rewriter implements CodeTransform {
        private final @Nullable String initialised;
        private boolean afterAddress;

        Rewriter(@Nullable String initialised) {
            this.initialised = initialised;
        }

        @Override
        public void accept(CodeBuilder code, CodeElement element) {
            if (element instanceof InvokeInstruction call
                    && REPLACED.contains(call.owner().asInternalName() + "." + call.name())) {
                MethodTypeDesc type = call.opcode() == Opcode.INVOKESTATIC
                        ? call.typeSymbol()
                        : call.typeSymbol().insertParameterTypes(0, call.owner().asSymbol());
                code.invokestatic(SUBSTITUTES, call.name().stringValue(), type);
            } else if (element instanceof InvokeInstruction call
                    && afterAddress
                    && call.name().equalsString("byteSize")) {
                code.pop().invokestatic(SUBSTITUTES, "addressSize", call.typeSymbol());
            } else {
                code.with(element);
            }
            if (element instanceof Instruction) {
                afterAddress = element instanceof FieldInstruction field
                        && field.name().equalsString("ADDRESS")
                        && field.type().equalsString(AddressLayout.class.descriptorString());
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
