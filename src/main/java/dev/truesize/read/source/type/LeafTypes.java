package dev.truesize.read.source.type;

import static dev.truesize.jextract.libclang.Index_h.CXType_BFloat16;
import static dev.truesize.jextract.libclang.Index_h.CXType_BlockPointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Bool;
import static dev.truesize.jextract.libclang.Index_h.CXType_Char16;
import static dev.truesize.jextract.libclang.Index_h.CXType_Char32;
import static dev.truesize.jextract.libclang.Index_h.CXType_Char_S;
import static dev.truesize.jextract.libclang.Index_h.CXType_Char_U;
import static dev.truesize.jextract.libclang.Index_h.CXType_Double;
import static dev.truesize.jextract.libclang.Index_h.CXType_Enum;
import static dev.truesize.jextract.libclang.Index_h.CXType_Float;
import static dev.truesize.jextract.libclang.Index_h.CXType_Float128;
import static dev.truesize.jextract.libclang.Index_h.CXType_Float16;
import static dev.truesize.jextract.libclang.Index_h.CXType_Half;
import static dev.truesize.jextract.libclang.Index_h.CXType_Int;
import static dev.truesize.jextract.libclang.Index_h.CXType_Int128;
import static dev.truesize.jextract.libclang.Index_h.CXType_Long;
import static dev.truesize.jextract.libclang.Index_h.CXType_LongDouble;
import static dev.truesize.jextract.libclang.Index_h.CXType_LongLong;
import static dev.truesize.jextract.libclang.Index_h.CXType_NullPtr;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCClass;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCId;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCObjectPointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCSel;
import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_SChar;
import static dev.truesize.jextract.libclang.Index_h.CXType_Short;
import static dev.truesize.jextract.libclang.Index_h.CXType_UChar;
import static dev.truesize.jextract.libclang.Index_h.CXType_UInt;
import static dev.truesize.jextract.libclang.Index_h.CXType_UInt128;
import static dev.truesize.jextract.libclang.Index_h.CXType_ULong;
import static dev.truesize.jextract.libclang.Index_h.CXType_ULongLong;
import static dev.truesize.jextract.libclang.Index_h.CXType_UShort;

import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import dev.truesize.read.source.parser.ClangType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** libclang's numbers and pointers, which have no parts to read. */
public final class LeafTypes {
    private static final Map<Integer, CType> BY_KIND = Map.ofEntries(
            Map.entry(CXType_Bool(), Scalar.BOOL),
            Map.entry(CXType_Char_S(), Scalar.SIGNED_CHAR),
            Map.entry(CXType_SChar(), Scalar.SIGNED_CHAR),
            Map.entry(CXType_Char_U(), Scalar.UNSIGNED_CHAR),
            Map.entry(CXType_UChar(), Scalar.UNSIGNED_CHAR),
            Map.entry(CXType_Short(), Scalar.SHORT),
            Map.entry(CXType_UShort(), Scalar.UNSIGNED_SHORT),
            Map.entry(CXType_Char16(), Scalar.UNSIGNED_SHORT),
            Map.entry(CXType_Int(), Scalar.INT),
            Map.entry(CXType_UInt(), Scalar.UNSIGNED_INT),
            Map.entry(CXType_Char32(), Scalar.UNSIGNED_INT),
            Map.entry(CXType_Long(), Scalar.LONG),
            Map.entry(CXType_ULong(), Scalar.UNSIGNED_LONG),
            Map.entry(CXType_LongLong(), Scalar.LONG_LONG),
            Map.entry(CXType_ULongLong(), Scalar.UNSIGNED_LONG_LONG),
            Map.entry(CXType_Int128(), Scalar.INT128),
            Map.entry(CXType_UInt128(), Scalar.UNSIGNED_INT128),
            Map.entry(CXType_Half(), Scalar.HALF),
            Map.entry(CXType_Float16(), Scalar.HALF),
            Map.entry(CXType_BFloat16(), Scalar.BFLOAT16),
            Map.entry(CXType_Float(), Scalar.FLOAT),
            Map.entry(CXType_Double(), Scalar.DOUBLE),
            Map.entry(CXType_LongDouble(), Scalar.LONG_DOUBLE),
            Map.entry(CXType_Float128(), Scalar.FLOAT128),
            Map.entry(CXType_Pointer(), CType.Pointer.PLAIN),
            Map.entry(CXType_NullPtr(), CType.Pointer.PLAIN),
            Map.entry(CXType_BlockPointer(), CType.Pointer.PLAIN),
            Map.entry(CXType_ObjCSel(), CType.Pointer.PLAIN),
            Map.entry(CXType_ObjCClass(), CType.Pointer.PLAIN),
            Map.entry(CXType_ObjCId(), CType.Pointer.OBJECT),
            Map.entry(CXType_ObjCObjectPointer(), CType.Pointer.OBJECT));

    private LeafTypes() {}

    /** Looks through typedefs and enums. Null for a type that is no number or pointer. */
    public static @Nullable CType of(ClangType type) {
        ClangType canonical = type.canonical();
        return canonical.is(CXType_Enum()) ? of(canonical.declaration().enumStorage()) : ofKind(canonical.kind());
    }

    static @Nullable CType ofKind(int kind) {
        return BY_KIND.get(kind);
    }
}
