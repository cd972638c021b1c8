package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_LinkageSpec;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Namespace;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCImplementationDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeAliasDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypedefDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedDecl;

import java.util.Set;

/** Which cursors can hold the declarations of types that are visible at the end of a file. */
final class Scopes {
    private static final Set<Integer> CONTAINERS = Set.of(
            CXCursor_Namespace(),
            CXCursor_LinkageSpec(),
            CXCursor_UnexposedDecl(),
            CXCursor_ObjCInterfaceDecl(),
            CXCursor_ObjCCategoryDecl(),
            CXCursor_ObjCImplementationDecl());

    private Scopes() {}

    static boolean holdsDeclarations(Cursor cursor) {
        return cursor.isRecord() || CONTAINERS.contains(cursor.kind());
    }

    static boolean isTypedef(Cursor cursor) {
        return cursor.is(CXCursor_TypedefDecl()) || cursor.is(CXCursor_TypeAliasDecl());
    }
}
