package dev.truesize.read.source.repair;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInstanceMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;

import dev.truesize.model.declared.Unread;
import dev.truesize.read.source.guess.RepairLog;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The bodies, functions, variables and stray statements of a parse, which no layout depends on. */
final class RunnableCode {

    private final TranslationUnit source;
    private final SourceEdits edits;
    private final RepairLog log;
    private final Map<String, NavigableMap<Integer, Span>> definitions = new HashMap<>();
    private final Set<TranslationUnit.Place> emptied = new HashSet<>();

    private record Span(Cursor cursor, int start, int end) {
        Span(Cursor cursor) {
            this(cursor, cursor.start().offset(), cursor.end().offset());
        }

        boolean holds(TranslationUnit.Place place) {
            return start <= place.offset() && place.offset() < end;
        }
    }

    RunnableCode(TranslationUnit source, SourceEdits edits, RepairLog log) {
        this.source = source;
        this.edits = edits;
        this.log = log;
        collect(source.topLevel());
    }

    /** Whether an error is in a body, and leaves the rest of the parse as it would be. */
    boolean isHarmless(TranslationUnit.Diagnostic error) {
        Span body = error.fatal() || error.message().startsWith("expected '}'") ? null : bodyAt(error.place());
        return body != null && !edits.isErrorDirective(error.place());
    }

    /** Empties the body that holds this place, if one does. The types in it stay, but for those that hold an error. */
    boolean removeBodyAt(TranslationUnit.Place place, List<TranslationUnit.Diagnostic> errors) {
        Span body = bodyAt(place);
        if (body == null
                || !edits.text(place.path()).startsWith("}", body.end() - 1)
                || edits.isErrorDirective(place)) {
            return false;
        }
        if (emptied.add(body.cursor().start())) {
            int from = body.start() + 1;
            for (Span kept : typesIn(body, place.path(), errors)) {
                edits.blank(place.path(), from, kept.start());
                from = kept.end();
            }
            edits.blank(place.path(), from, body.end() - 1);
            log.record("emptied bodies that do not compile");
        }
        return true;
    }

    /** Removes the function or variable that holds this place, if one does. */
    boolean removeDefinitionAt(TranslationUnit.Place place) {
        Span definition = at(place);
        if (definition == null || isMethod(definition.cursor())) {
            return false;
        }
        Tokens code = edits.code(place.path());
        int after = code.indexAt(definition.end());
        // A declaration with an error in it may end, for clang, before its initialiser or its attributes.
        int end = code.get(after - 1).is("}")
                ? definition.end()
                : code.get(code.find(after, ";")).start();
        if (place.offset() > end
                || definition.cursor().children().stream().anyMatch(Cursor::isRecord)
                || code.between(definition.start(), end).containsAny("@interface", "@implementation", "@end")) {
            return false;
        }
        edits.blank(place.path(), definition.start(), end);
        log.record("removed functions or variables that do not compile");
        return true;
    }

    /** Removes a statement that was pasted outside any function, if one starts on the line of this place. */
    boolean removeStrayStatementAt(TranslationUnit.Place place) {
        Tokens code = edits.code(place.path());
        int start = Math.max(code.statementStart(code.indexAt(place.offset())), code.indexOfLine(place.line()));
        int end = code.find(start, ";", "{", "}");
        if (!source.isInNamedFile(place)
                || code.get(start).line() != place.line()
                || !code.get(end).is(";")
                || !isStatement(code.slice(start, end))
                || isInBraces(code, start)) {
            return false;
        }
        edits.blank(place.path(), code.get(start).start(), code.get(end).end());
        log.record("removed a statement outside any function");
        log.note(source.location(place) + ": ignored a statement outside any function");
        return true;
    }

    /** A call that prints, a message or an assignment. A macro in capitals may declare something, and is not taken for one. */
    private static boolean isStatement(Tokens code) {
        Token first = code.get(0);
        if (first.isWord() && code.get(1).is("(") && !first.is("return")) {
            return first.text().chars().anyMatch(Character::isLowerCase)
                    && code.stream()
                            .anyMatch(token ->
                                    token.is("sizeof", ".") || token.text().endsWith("\""));
        }
        int afterTarget = 1;
        while (code.get(afterTarget).is(".", "->", "[")) {
            afterTarget = code.get(afterTarget).is("[") ? code.closing(afterTarget) + 1 : afterTarget + 2;
        }
        return first.is("return")
                || (first.is("[") && code.get(1).isWord())
                || (first.isWord() && code.get(afterTarget).is("="));
    }

    private static boolean isInBraces(Tokens code, int index) {
        Tokens before = code.slice(0, index);
        return before.findAll("{").count() != before.findAll("}").count();
    }

    private List<Span> typesIn(Span body, String path, List<TranslationUnit.Diagnostic> errors) {
        Tokens code = edits.code(path).between(body.start(), body.end());
        if (IntStream.range(0, code.size()).noneMatch(code::opensRecord)) {
            return List.of();
        }
        List<Span> kept = new ArrayList<>();
        for (Cursor statement : body.cursor().descendants(CXCursor_DeclStmt())) {
            Span span = new Span(statement);
            List<Cursor> declared = statement.children();
            Optional<TranslationUnit.Diagnostic> error = errors.stream()
                    .filter(one -> one.place().path().equals(path) && span.holds(one.place()))
                    .findFirst();
            if (error.isPresent()) {
                declared.stream()
                        .filter(one -> one.isRecord() && one.isDefinition())
                        .forEach(record -> log.lose(new Unread.Type(
                                List.of(record.type().spelling()),
                                record.location(),
                                error.get().message())));
            } else if (declared.stream()
                    .anyMatch(one -> one.isRecord() || Scopes.isTypedef(one) || one.is(CXCursor_EnumDecl()))) {
                kept.add(span);
            }
        }
        return kept;
    }

    private @Nullable Span bodyAt(TranslationUnit.Place place) {
        Span definition = at(place);
        for (Cursor cursor :
                definition == null ? List.<Cursor>of() : definition.cursor().children(CXCursor_CompoundStmt())) {
            Span body = new Span(cursor);
            if (body.holds(place) && edits.text(place.path()).startsWith("{", body.start())) {
                return body;
            }
        }
        return null;
    }

    private @Nullable Span at(TranslationUnit.Place place) {
        Map.Entry<Integer, Span> before = definitions
                .getOrDefault(place.path(), Collections.emptyNavigableMap())
                .floorEntry(place.offset());
        return before == null ? null : before.getValue();
    }

    private void collect(List<Cursor> siblings) {
        for (Cursor cursor : siblings) {
            if (cursor.is(CXCursor_VarDecl())
                    || (Scopes.isFunction(cursor) && (!isMethod(cursor) || cursor.isDefinition()))) {
                Span span = new Span(cursor);
                definitions
                        .computeIfAbsent(cursor.start().path(), _ -> new TreeMap<>())
                        .put(span.start(), span);
            } else if (Scopes.holdsDeclarations(cursor)
                    && !cursor.isRecord()
                    && !cursor.is(CXCursor_ObjCInterfaceDecl())
                    && !cursor.is(CXCursor_ObjCCategoryDecl())) {
                collect(cursor.children());
            }
        }
    }

    private static boolean isMethod(Cursor cursor) {
        return cursor.is(CXCursor_ObjCInstanceMethodDecl()) || cursor.is(CXCursor_ObjCClassMethodDecl());
    }
}
