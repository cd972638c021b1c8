package dev.truesize.read.jvm.scan;

import dev.truesize.binding.JavaClass.Member;
import dev.truesize.binding.JavaClass.Use;
import dev.truesize.read.jvm.code.ClassFiles;
import dev.truesize.read.jvm.code.MemberRef;
import java.lang.classfile.Attributes;
import java.lang.classfile.FieldModel;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.UnionLayout;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.AccessFlag;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the fields that hold layouts, constants, descriptors and handles. */
record FieldScan(ClassFiles files) {
    static final Set<String> LAYOUTS = Stream.<Class<?>>of(
                    MemoryLayout.class, GroupLayout.class, StructLayout.class, UnionLayout.class)
            .map(Class::descriptorString)
            .collect(Collectors.toSet());
    static final String HANDLE = MethodHandle.class.descriptorString();

    private static final Set<ClassDesc> INTEGERS = Set.of(
            ConstantDescs.CD_byte,
            ConstantDescs.CD_short,
            ConstantDescs.CD_int,
            ConstantDescs.CD_long,
            ConstantDescs.CD_Byte,
            ConstantDescs.CD_Short,
            ConstantDescs.CD_Integer,
            ConstantDescs.CD_Long);
    private static final Set<ClassDesc> OTHER_NUMBERS = Set.of(
            ConstantDescs.CD_char,
            ConstantDescs.CD_float,
            ConstantDescs.CD_double,
            ConstantDescs.CD_Character,
            ConstantDescs.CD_Float,
            ConstantDescs.CD_Double);
    private static final Set<String> NATIVE_INTEGERS =
            Set.of("com.sun.jna.IntegerType", "com.sun.jna.NativeLong", "jnr.ffi.NativeLong");

    Optional<Member> describe(FieldModel field) {
        String constant = field.findAttribute(Attributes.constantValue())
                .map(value -> value.constant().constantValue().toString())
                .orElse(null);
        return Optional.ofNullable(useOf(field, constant != null))
                .map(use -> new Member(
                        field.fieldName().stringValue(),
                        field.fieldType().stringValue(),
                        use,
                        field.flags().has(AccessFlag.STATIC),
                        constant));
    }

    private @Nullable Use useOf(FieldModel field, boolean hasValue) {
        String type = field.fieldType().stringValue();
        if (type.equals(HANDLE) || suppliesHandle(field)) {
            return Use.HANDLE;
        }
        if (!field.flags().has(AccessFlag.STATIC)) {
            return null;
        }
        if (LAYOUTS.contains(type)) {
            return Use.LAYOUT;
        }
        if (type.equals(FunctionDescriptor.class.descriptorString())) {
            return Use.DESCRIPTOR;
        }
        if (type.equals(String.class.descriptorString())) {
            return hasValue ? Use.TEXT : null;
        }
        // jextract keeps each member's offset as name$OFFSET.
        String name = field.fieldName().stringValue();
        return field.flags().has(AccessFlag.FINAL) && !name.contains("$") && !name.equals("serialVersionUID")
                ? constantUse(field)
                : null;
    }

    private static boolean suppliesHandle(FieldModel field) {
        return field.fieldType().equalsString(Supplier.class.descriptorString())
                && field.findAttribute(Attributes.signature())
                        .filter(generic -> generic.signature().stringValue().contains(HANDLE))
                        .isPresent();
    }

    private @Nullable Use constantUse(FieldModel field) {
        ClassDesc type = field.fieldTypeSymbol();
        if (type.equals(ConstantDescs.CD_boolean) || type.equals(ConstantDescs.CD_Boolean)) {
            return Use.FLAG;
        }
        boolean isNumber = field.flags().has(AccessFlag.ENUM)
                ? field.parent().orElseThrow().fields().stream()
                        .anyMatch(value ->
                                !value.flags().has(AccessFlag.STATIC) && INTEGERS.contains(value.fieldTypeSymbol()))
                : INTEGERS.contains(type)
                        || OTHER_NUMBERS.contains(type)
                        || !Collections.disjoint(files.lineage(MemberRef.nameOf(type)), NATIVE_INTEGERS);
        return isNumber ? Use.NUMBER : null;
    }
}
