package dev.truesize.read.source.include;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MacroDefinition;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXTranslationUnit_DetailedPreprocessingRecord;
import static dev.truesize.jextract.libclang.Index_h.CXTranslationUnit_SkipFunctionBodies;

import dev.truesize.input.MissingName;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One parse of the user's file with more headers after it. libclang lists errors, macros and declarations each in the
 * order of the source, so a marker of all three kinds before each header tells what that header brought.
 */
final class IncludeTrial {
    private static final String MARKER = "truesize_include_";

    private final Set<MissingName> wanted;
    private final Map<String, String> headersByMarker = new HashMap<>();
    private final Set<String> failed = new HashSet<>();
    private final Set<MissingName> declared = new HashSet<>();
    private final Map<MissingName, String> broughtBy = new LinkedHashMap<>();

    /** Null while the cursors are those of the user's own file. */
    private @Nullable String current;

    IncludeTrial(Parser parser, List<String> headers, Set<MissingName> wanted) {
        this.wanted = wanted;
        StringBuilder source = new StringBuilder();
        for (String header : headers) {
            String marker = MARKER + headersByMarker.size();
            headersByMarker.put(marker, header);
            source.append("#error\nextern int %1$s;\n#define %1$s\n#include <%2$s>\n".formatted(marker, header));
        }
        try (TranslationUnit parsed = parser.parseWith(
                source.toString(),
                List.of("-fno-spell-checking"),
                CXTranslationUnit_DetailedPreprocessingRecord() | CXTranslationUnit_SkipFunctionBodies())) {
            blame(parsed.errors(), headers);
            if (failed.isEmpty()) {
                List<Cursor> cursors = parsed.topLevel();
                visit(cursors.stream()
                        .filter(cursor -> cursor.is(CXCursor_MacroDefinition()))
                        .toList());
                current = null;
                visit(cursors.stream()
                        .filter(cursor -> !cursor.is(CXCursor_MacroDefinition()))
                        .toList());
            }
        }
    }

    /** The headers that do not compile in their place. If there are any, nothing else was read. */
    Set<String> failed() {
        return failed;
    }

    /** Whether the user's file or any of the headers declares a name. */
    boolean declares(MissingName name) {
        return declared.contains(name);
    }

    /** The names that first appear with a header. */
    List<MissingName> broughtBy(String header) {
        return broughtBy.keySet().stream()
                .filter(name -> header.equals(broughtBy.get(name)))
                .toList();
    }

    /** The user's file compiles, so the first error is the first marker, and names the file that all markers are in. */
    private void blame(List<TranslationUnit.Diagnostic> errors, List<String> headers) {
        int markers = 0;
        for (TranslationUnit.Diagnostic error : errors) {
            if (error.place().path().equals(errors.getFirst().place().path()) && markers < headers.size()) {
                markers++;
            } else {
                failed.add(headers.get(markers - 1));
            }
        }
    }

    private void visit(List<Cursor> cursors) {
        for (Cursor cursor : cursors) {
            if (cursor.is(CXCursor_MacroDefinition())
                    || cursor.is(CXCursor_VarDecl())
                    || cursor.is(CXCursor_EnumConstantDecl())) {
                current = headersByMarker.getOrDefault(cursor.name(), current);
                note(MissingName.Kind.CONSTANT, cursor);
            } else if (cursor.is(CXCursor_FunctionDecl())) {
                note(MissingName.Kind.FUNCTION, cursor);
            } else if (Scopes.isTypedef(cursor) || (cursor.isRecord() && cursor.isDefinition())) {
                note(MissingName.Kind.TYPE, cursor);
            } else if (cursor.is(CXCursor_EnumDecl()) || Scopes.holdsDeclarations(cursor)) {
                visit(cursor.children());
            }
        }
    }

    private void note(MissingName.Kind kind, Cursor declaration) {
        MissingName name = new MissingName(kind, declaration.name());
        if (wanted.contains(name) && declared.add(name) && current != null) {
            broughtBy.put(name, current);
        }
    }
}
