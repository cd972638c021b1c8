package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXMethod;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryImplDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInstanceMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The bodies, functions and variables of a parse, which no layout depends on. */
final class RunnableCode {
    private final SourceEdits edits;
    private final Map<String, NavigableMap<Integer, Span>> definitions = new HashMap<>();

    private record Span(Cursor cursor, int start, int end) {}

    RunnableCode(TranslationUnit source, SourceEdits edits) {
        this.edits = edits;
        collect(source.topLevel());
    }

    /** Empties the body that holds this place, if one does. */
    boolean removeBodyAt(TranslationUnit.Place place) {
        Span definition = at(place);
        for (Cursor body :
                definition == null ? List.<Cursor>of() : definition.cursor().children(CXCursor_CompoundStmt())) {
            int start = body.start().offset();
            int end = body.end().offset();
            if (start <= place.offset()
                    && place.offset() < end
                    && edits.text(place.path()).startsWith("{", start)) {
                edits.blank(place.path(), start + 1, end - 1);
                return true;
            }
        }
        return false;
    }

    /** Removes the function or variable that holds this place, if one does. */
    boolean removeDefinitionAt(TranslationUnit.Place place) {
        Span definition = at(place);
        if (definition == null || isMethod(definition.cursor())) {
            return false;
        }
        String text = edits.text(place.path());
        // A declaration with an error in it may end, for clang, before its initialiser or its attributes.
        int end = text.startsWith("}", definition.end() - 1) ? definition.end() : text.indexOf(';', definition.end());
        boolean definesType = definition.cursor().children().stream().anyMatch(Cursor::isRecord);
        if (place.offset() > end || definesType) {
            return false;
        }
        edits.blank(place.path(), definition.start(), end);
        return true;
    }

    private @Nullable Span at(TranslationUnit.Place place) {
        Map.Entry<Integer, Span> before = definitions
                .getOrDefault(place.path(), Collections.emptyNavigableMap())
                .floorEntry(place.offset());
        return before == null ? null : before.getValue();
    }

    private void collect(List<Cursor> siblings) {
        for (Cursor cursor : siblings) {
            if (cursor.is(CXCursor_FunctionDecl())
                    || cursor.is(CXCursor_VarDecl())
                    || cursor.is(CXCursor_CXXMethod())
                    || (isMethod(cursor) && cursor.isDefinition())) {
                TranslationUnit.Place start = cursor.start();
                definitions
                        .computeIfAbsent(start.path(), _ -> new TreeMap<>())
                        .put(
                                start.offset(),
                                new Span(cursor, start.offset(), cursor.end().offset()));
            } else if ((Scopes.holdsDeclarations(cursor) && !cursor.isRecord())
                    || cursor.is(CXCursor_ObjCCategoryImplDecl())) {
                collect(cursor.children());
            }
        }
    }

    private static boolean isMethod(Cursor cursor) {
        return cursor.is(CXCursor_ObjCInstanceMethodDecl()) || cursor.is(CXCursor_ObjCClassMethodDecl());
    }
}
