package dev.truesize.read.source.parser;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXMethod;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ConversionFunction;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Destructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_LinkageSpec;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Namespace;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryImplDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCImplementationDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInstanceMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StructDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeAliasDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypedefDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Which cursors can hold the declarations of types. */
public final class Scopes {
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

    private Scopes() {}

    public static boolean holdsDeclarations(Cursor cursor) {
        return cursor.isRecord() || CONTAINERS.contains(cursor.kind());
    }

    public static boolean isTypedef(Cursor cursor) {
        return cursor.is(CXCursor_TypedefDecl()) || cursor.is(CXCursor_TypeAliasDecl());
    }

    public static boolean isFunction(Cursor cursor) {
        return FUNCTIONS.contains(cursor.kind());
    }

    /** The declarations in a function's body, if it defines a record. The tagless scratch unions of macros do not count. */
    public static List<Cursor> localDeclarations(Cursor function) {
        boolean definesRecord = function.isDefinition()
                && function.descendants(CXCursor_StructDecl(), CXCursor_UnionDecl(), CXCursor_ClassDecl()).stream()
                        .anyMatch(record -> record.isDefinition()
                                && (!record.isNameless() || record.source().endsWith("}")));
        return !definesRecord
                ? List.of()
                : function.descendants(CXCursor_DeclStmt()).stream()
                        .flatMap(statement -> statement.children().stream())
                        .toList();
    }

    /** Each class, struct, union and class template that is defined in or among these declarations, in source order. */
    public static List<Cursor> recordDefinitions(List<Cursor> declarations, Predicate<Cursor> entersFunction) {
        Map<Long, Cursor> found = new LinkedHashMap<>();
        collectRecords(declarations, entersFunction, found);
        return List.copyOf(found.values());
    }

    private static void collectRecords(
            List<Cursor> siblings, Predicate<Cursor> entersFunction, Map<Long, Cursor> found) {
        for (Cursor cursor : siblings) {
            if (cursor.isRecord() || cursor.isClassTemplate()) {
                // A record that a member's declaration defines is met twice.
                if (cursor.isDefinition()
                        && !Written.isExplicitInstantiation(cursor)
                        && found.putIfAbsent(cursor.identity(), cursor) == null) {
                    collectRecords(cursor.children(), entersFunction, found);
                }
            } else if (holdsDeclarations(cursor)) {
                collectRecords(cursor.children(), entersFunction, found);
            } else if ((isFunction(cursor) || cursor.is(CXCursor_FunctionTemplate())) && entersFunction.test(cursor)) {
                collectRecords(localDeclarations(cursor), entersFunction, found);
            }
        }
    }
}
