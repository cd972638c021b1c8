package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.CXType_FunctionNoProto;
import static dev.truesize.jextract.libclang.Index_h.CXType_FunctionProto;
import static dev.truesize.jextract.libclang.Index_h.clang_Type_getNamedType;
import static dev.truesize.jextract.libclang.Index_h.clang_Type_getValueType;
import static dev.truesize.jextract.libclang.Index_h.clang_getAddressSpace;
import static dev.truesize.jextract.libclang.Index_h.clang_getArgType;
import static dev.truesize.jextract.libclang.Index_h.clang_getCanonicalType;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorDefinition;
import static dev.truesize.jextract.libclang.Index_h.clang_getElementType;
import static dev.truesize.jextract.libclang.Index_h.clang_getNumArgTypes;
import static dev.truesize.jextract.libclang.Index_h.clang_getNumElements;
import static dev.truesize.jextract.libclang.Index_h.clang_getPointeeType;
import static dev.truesize.jextract.libclang.Index_h.clang_getResultType;
import static dev.truesize.jextract.libclang.Index_h.clang_getTypeDeclaration;
import static dev.truesize.jextract.libclang.Index_h.clang_getTypeSpelling;
import static dev.truesize.jextract.libclang.Index_h.clang_isConstQualifiedType;
import static dev.truesize.jextract.libclang.Index_h.clang_isFunctionTypeVariadic;
import static dev.truesize.jextract.libclang.Index_h.clang_isPODType;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.truesize.jextract.libclang.CXType;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A type as clang sees it, typedefs and all. */
record ClangType(TranslationUnit owner, MemorySegment value) {
    private static final Pattern NAMELESS = Pattern.compile(
            "(?:\\w+::|\\((?:unnamed|anonymous)[^)]*\\)::)*\\((?:unnamed|anonymous)[^)]*? at .*?:\\d+:\\d+\\)");

    int kind() {
        return value.get(JAVA_INT, CXType.kind$offset());
    }

    boolean is(int kind) {
        return kind() == kind;
    }

    /** clang keeps one node per type, and {@code clang_equalTypes} compares their addresses. */
    long identity() {
        return value.get(JAVA_LONG, CXType.data$offset());
    }

    /** As the source spells it, with {@code {...}} for a missing tag. */
    String spelling() {
        String spelling = LibClang.consume(clang_getTypeSpelling(owner, value));
        return spelling.contains(" at ") ? NAMELESS.matcher(spelling).replaceAll("{...}") : spelling;
    }

    /** The definition, if there is one. From version 22 clang itself gives whichever declaration the type was written with. */
    Cursor declaration() {
        MemorySegment declared = clang_getTypeDeclaration(owner, value);
        Cursor defined = new Cursor(owner, clang_getCursorDefinition(owner, declared));
        return defined.identity() != 0 ? defined : new Cursor(owner, declared);
    }

    ClangType canonical() {
        return new ClangType(owner, clang_getCanonicalType(owner, value));
    }

    ClangType named() {
        return new ClangType(owner, clang_Type_getNamedType(owner, value));
    }

    ClangType element() {
        return new ClangType(owner, clang_getElementType(owner, value));
    }

    ClangType pointee() {
        return new ClangType(owner, clang_getPointeeType(owner, value));
    }

    ClangType atomicValue() {
        return new ClangType(owner, clang_Type_getValueType(owner, value));
    }

    boolean isFunction() {
        return is(CXType_FunctionProto()) || is(CXType_FunctionNoProto());
    }

    boolean isVariadic() {
        return is(CXType_FunctionProto()) && clang_isFunctionTypeVariadic(value) != 0;
    }

    boolean isConst() {
        return clang_isConstQualifiedType(value) != 0;
    }

    ClangType result() {
        return new ClangType(owner, clang_getResultType(owner, value));
    }

    List<ClangType> parameters() {
        return IntStream.range(0, clang_getNumArgTypes(value))
                .mapToObj(i -> new ClangType(owner, clang_getArgType(owner, value, i)))
                .toList();
    }

    long length() {
        return clang_getNumElements(value);
    }

    /** Unlike a record's children, these include its anonymous members. */
    List<Cursor> fields() {
        return owner.fields(value);
    }

    boolean isPlainOldData() {
        return clang_isPODType(value) != 0;
    }

    /** clang keeps {@code __ptr32} as an address space of what is pointed to, whose number depends on its version. */
    boolean isNarrowPointer() {
        return clang_getAddressSpace(canonical().pointee().value) != 0
                && spelling().contains("__ptr32");
    }
}
