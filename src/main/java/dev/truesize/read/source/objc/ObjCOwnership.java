package dev.truesize.read.source.objc;

import static dev.truesize.jextract.libclang.Index_h.CXObjCPropertyAttr_assign;
import static dev.truesize.jextract.libclang.Index_h.CXObjCPropertyAttr_unsafe_unretained;
import static dev.truesize.jextract.libclang.Index_h.CXObjCPropertyAttr_weak;
import static dev.truesize.jextract.libclang.Index_h.CXType_BlockPointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCObjectPointer;

import dev.truesize.model.Field;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Written;

/** Restores the qualifiers that clang leaves out of an ivar's type. Pasted without one, the ivar would retain. */
final class ObjCOwnership {
    private static final String WEAK = "__weak";
    private static final String UNRETAINED = "__unsafe_unretained";

    private ObjCOwnership() {}

    /** Without ARC clang forgets {@code __unsafe_unretained}, so only the source has it. */
    static Field ofIvar(Field field, Cursor ivar) {
        return holdsObject(ivar) && Written.has(ivar, UNRETAINED) ? qualified(field, UNRETAINED) : field;
    }

    static Field ofProperty(Field field, Cursor property) {
        if (property.hasPropertyAttribute(CXObjCPropertyAttr_weak())) {
            return qualified(field, WEAK);
        }
        return holdsObject(property)
                        && property.hasPropertyAttribute(
                                CXObjCPropertyAttr_assign() | CXObjCPropertyAttr_unsafe_unretained())
                ? qualified(field, UNRETAINED)
                : field;
    }

    private static boolean holdsObject(Cursor declaration) {
        ClangType type = declaration.type().canonical();
        return type.is(CXType_ObjCObjectPointer()) || type.is(CXType_BlockPointer());
    }

    private static Field qualified(Field field, String qualifier) {
        return field.typeName().contains(qualifier)
                ? field
                : field.withType(field.type(), qualifier + " " + field.typeName());
    }
}
