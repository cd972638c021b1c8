package dev.truesize.read.source;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXMethod;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ConversionFunction;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Destructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_LinkageSpec;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Namespace;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryImplDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCImplementationDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInstanceMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeAliasDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypedefDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedDecl;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Which cursors can hold the declarations of types. */
final class Scopes {
    private static final Set<Integer> CONTAINERS = Set.of(
            CXCursor_Namespace(),
            CXCursor_LinkageSpec(),
            CXCursor_UnexposedDecl(),
            CXCursor_ObjCInterfaceDecl(),
            CXCursor_ObjCCategoryDecl(),
            CXCursor_ObjCImplementationDecl(),
            CXCursor_ObjCCategoryImplDecl());

    private static final Set<Integer> FUNCTIONS = Set.of(
            CXCursor_FunctionDecl(),
            CXCursor_CXXMethod(),
            CXCursor_Constructor(),
            CXCursor_Destructor(),
            CXCursor_ConversionFunction(),
            CXCursor_ObjCInstanceMethodDecl(),
            CXCursor_ObjCClassMethodDecl());

    private static final Pattern OPENS_RECORD = Pattern.compile("\\b(?:struct|union|class)\\b[^;{}=]{0,200}\\{");

    private Scopes() {}

    static boolean holdsDeclarations(Cursor cursor) {
        return cursor.isRecord() || CONTAINERS.contains(cursor.kind());
    }

    static boolean isTypedef(Cursor cursor) {
        return cursor.is(CXCursor_TypedefDecl()) || cursor.is(CXCursor_TypeAliasDecl());
    }

    static boolean isFunction(Cursor cursor) {
        return FUNCTIONS.contains(cursor.kind());
    }

    /** The declarations in a function's body. A walk is slow, so only a body that seems to define a record gets one. */
    static List<Cursor> localDeclarations(Cursor function) {
        if (!function.isDefinition()) {
            return List.of();
        }
        String source = function.source();
        if (!opensRecord(source.substring(source.indexOf('{') + 1))) {
            return List.of();
        }
        return function.descendants(CXCursor_DeclStmt()).stream()
                .flatMap(statement -> statement.children().stream())
                .toList();
    }

    static boolean opensRecord(String source) {
        return OPENS_RECORD.matcher(source).find();
    }
}
