package dev.truesize.check.jni;

import static java.util.stream.Collectors.joining;

import dev.truesize.binding.CallConventions;
import dev.truesize.check.finding.Finding;
import dev.truesize.layout.Layouts;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import dev.truesize.model.Signature;
import dev.truesize.model.declared.JniFunction;
import dev.truesize.report.Words;
import dev.truesize.target.Arch;
import dev.truesize.target.Target;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Judges a C function against the types that JNI gives it for a native method. */
record JniRules(Layouts layouts) {
    /** The JVM passes a {@code JNIEnv *} and the class or the receiver before the method's own arguments. */
    private static final int HIDDEN = 2;

    private static final Set<String> ANY_REFERENCE = Set.of("jobject", "jweak");
    private static final Set<String> REFERENCES =
            Set.of("jobject", "jweak", "jclass", "jstring", "jthrowable", "jarray");

    /** A parameter or the result in C, with its type's name in {@code jni.h}, or none. */
    private record Slot(String label, Signature.Parameter c, String jniType) {
        boolean isReference() {
            return REFERENCES.contains(jniType) || jniType.endsWith("Array");
        }

        boolean isPointer() {
            return c.type() != null && c.type().unaliased() instanceof CType.Pointer;
        }

        /** A {@code void *} can carry anything. */
        boolean isUntyped() {
            return isPointer() && jniType.isEmpty() && c.pointee() == null && c.callback() == null;
        }

        Finding finding(Finding.Grade grade, String java, String more) {
            String start = "Java has " + java + ", and C has ";
            return new Finding(label, grade, start + CSyntax.declare(c.typeName(), c.name()) + more)
                    .withCause(start + c.typeName() + more)
                    .about(java, c.typeName());
        }
    }

    List<Finding> compare(NativeMethod method, JniFunction function) {
        List<Finding> findings = new ArrayList<>();
        ofConvention(function.signature()).ifPresent(findings::add);
        if (function.signature().parameters().size() != HIDDEN + method.type().parameterCount()
                || function.signature().variadic()) {
            findings.add(ofCount(method, function.signature()));
        } else {
            ofEnvironment(slot(function, 0, "the first parameter")).ifPresent(findings::add);
            ofReceiver(method, slot(function, 1, "the second parameter")).ifPresent(findings::add);
            for (int i = 0; i < method.type().parameterCount(); i++) {
                ofValue(method.type().parameterType(i), slot(function, HIDDEN + i, "argument " + (i + 1)))
                        .ifPresent(findings::add);
            }
        }
        ofResult(method.type().returnType(), function).ifPresent(findings::add);
        return findings;
    }

    private static Slot slot(JniFunction function, int index, String label) {
        return new Slot(
                label,
                function.signature().parameters().get(index),
                function.parameterTypes().get(index));
    }

    private boolean usesStdcall() {
        Target target = layouts.target();
        return target.os().isWindows() && target.arch() == Arch.I386;
    }

    private Optional<Finding> ofConvention(Signature c) {
        return c.convention() == (usesStdcall() ? Signature.Convention.STDCALL : Signature.Convention.C)
                ? Optional.empty()
                : Optional.of(new Finding(
                                null,
                                Finding.Grade.WRONG_CONVENTION,
                                "its calling convention is not the JVM's. Declare it JNICALL")
                        .about(c.convention()));
    }

    /** A function that has no arguments to read can leave out the hidden ones, unless it has to pop them. */
    private Finding ofCount(NativeMethod method, Signature c) {
        int own = method.type().parameterCount();
        boolean works = own == 0 && c.parameters().size() < HIDDEN && !c.variadic() && !usesStdcall();
        return new Finding(
                        null,
                        works ? Finding.Grade.DIFFERS : Finding.Grade.WRONG_COUNT,
                        "Java passes a JNIEnv, %s and %s, and C has %s: (%s%s)"
                                .formatted(
                                        method.isStatic() ? "the class" : "the receiver",
                                        Words.count(own, "argument"),
                                        Words.count(c.parameters().size(), "parameter"),
                                        c.parameters().stream()
                                                .map(one -> CSyntax.declare(one.typeName(), one.name()))
                                                .collect(joining(", ")),
                                        c.variadic() ? ", ..." : ""))
                .about(own, c.parameters().size());
    }

    private static Optional<Finding> ofEnvironment(Slot slot) {
        return slot.jniType().equals("JNIEnv *") || slot.isUntyped()
                ? Optional.empty()
                : Optional.of(slot.finding(Finding.Grade.WRONG_KIND, "a JNIEnv *", ""));
    }

    private static Optional<Finding> ofReceiver(NativeMethod method, Slot slot) {
        String java = method.isStatic() ? "the class" : "the receiver";
        if (!slot.isReference() && !slot.isUntyped()) {
            return Optional.of(slot.finding(Finding.Grade.WRONG_KIND, java, ""));
        }
        return slot.isUntyped()
                        || ANY_REFERENCE.contains(slot.jniType())
                        || (method.isStatic() && slot.jniType().equals("jclass"))
                ? Optional.empty()
                : Optional.of(slot.finding(Finding.Grade.DIFFERS, java, ", which works until C uses it as one"));
    }

    private Optional<Finding> ofResult(ClassDesc java, JniFunction function) {
        Signature.Parameter c = function.signature().result();
        boolean isVoid = java.equals(ConstantDescs.CD_void);
        if (c == null) {
            return isVoid
                    ? Optional.empty()
                    : Optional.of(new Finding(
                                    "result",
                                    Finding.Grade.WRONG_KIND,
                                    "Java has " + java.displayName() + ", and C returns nothing")
                            .about(java.displayName()));
        }
        Slot slot = new Slot("result", c, function.resultType());
        if (isVoid) {
            return Optional.of(
                    c.type() != null && new CallConventions(layouts).returnsInMemory(c.type())
                            ? slot.finding(
                                    Finding.Grade.WRONG_KIND, "void", ", which it writes through a hidden argument")
                            : slot.finding(Finding.Grade.DIFFERS, "void", ", which Java never sees"));
        }
        return ofValue(java, slot);
    }

    private Optional<Finding> ofValue(ClassDesc java, Slot slot) {
        CType type = slot.c().type();
        if (type == null) {
            return Optional.of(new Finding(
                    slot.label(),
                    Finding.Grade.NOT_CHECKED,
                    "the headers do not define " + slot.c().typeName()));
        }
        return java.isPrimitive() ? ofPrimitive(java, slot, type) : ofReference(java, slot);
    }

    private Optional<Finding> ofPrimitive(ClassDesc java, Slot slot, CType type) {
        TypeKind kind = TypeKind.from(java);
        CType plain = type.unaliased() instanceof CType.EnumType enumeration
                ? enumeration.underlying().unaliased()
                : type.unaliased();
        boolean isFloating = plain instanceof Scalar scalar && scalar.kind() == Scalar.Kind.FLOATING;
        if (slot.isReference()
                || !(plain instanceof Scalar || slot.isPointer())
                || isFloating != (kind == TypeKind.FLOAT || kind == TypeKind.DOUBLE)) {
            return Optional.of(slot.finding(Finding.Grade.WRONG_KIND, java.displayName(), ""));
        }
        long size = layouts.shapeOf(type).size();
        if (sizeOf(kind) != size) {
            return Optional.of(slot.finding(
                            Finding.Grade.WRONG_WIDTH,
                            java.displayName(),
                            ": %s against %s".formatted(Words.count(sizeOf(kind), "byte"), size))
                    .about(size));
        }
        if (slot.isPointer()) {
            return Optional.of(
                    slot.finding(Finding.Grade.DIFFERS, java.displayName(), ": an integer and a pointer, of one size"));
        }
        // A boolean is 0 or 1, which either sign reads alike, and nothing extends a value as wide as an int.
        boolean signDiffers = size < Integer.BYTES
                && kind != TypeKind.BOOLEAN
                && plain instanceof Scalar scalar
                && (scalar.kind() == Scalar.Kind.SIGNED) == (kind == TypeKind.CHAR);
        return signDiffers
                ? Optional.of(slot.finding(Finding.Grade.DIFFERS, java.displayName(), ": only one of them has a sign"))
                : Optional.empty();
    }

    private static long sizeOf(TypeKind kind) {
        return switch (kind) {
            case BOOLEAN, BYTE -> Byte.BYTES;
            case CHAR, SHORT -> Short.BYTES;
            case INT, FLOAT -> Integer.BYTES;
            case LONG, DOUBLE -> Long.BYTES;
            case REFERENCE, VOID -> throw new IllegalArgumentException(kind + " is no number");
        };
    }

    private static Optional<Finding> ofReference(ClassDesc java, Slot slot) {
        if (slot.isUntyped() || ANY_REFERENCE.contains(slot.jniType())) {
            return Optional.empty();
        }
        if (!slot.isReference()) {
            return Optional.of(slot.finding(
                    Finding.Grade.WRONG_KIND, java.displayName(), ": JNI passes a reference, and not the data"));
        }
        if (slot.jniType().equals(referenceType(java))
                || (slot.jniType().equals("jarray") && java.isArray())
                || (slot.jniType().equals("jthrowable") && referenceType(java).equals("jobject"))) {
            return Optional.empty();
        }
        // An Object may well be what C takes it for.
        return Optional.of(
                java.equals(ConstantDescs.CD_Object)
                        ? slot.finding(
                                Finding.Grade.DIFFERS, java.displayName(), ", which the Java type does not promise")
                        : slot.finding(Finding.Grade.WRONG_KIND, java.displayName(), ""));
    }

    private static String referenceType(ClassDesc java) {
        if (java.isArray()) {
            return java.componentType().isPrimitive()
                    ? "j" + java.componentType().displayName() + "Array"
                    : "jobjectArray";
        }
        if (java.equals(ConstantDescs.CD_String)) {
            return "jstring";
        }
        return java.equals(ConstantDescs.CD_Class) ? "jclass" : "jobject";
    }
}
