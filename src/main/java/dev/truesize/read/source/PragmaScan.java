package dev.truesize.read.source;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One pass over a whole translation unit, for the attributes whose values libclang does not give. */
final class PragmaScan {
    private final List<Cursor> recordsUnderPragma = new ArrayList<>();
    private final List<Cursor> alignable = new ArrayList<>();
    private @Nullable Map<Long, List<AlignmentText>> alignments;
    private final Set<Long> seen = new HashSet<>();

    /** Looks only into the declarations at the top level that pass the test. */
    PragmaScan(TranslationUnit source, Predicate<Cursor> worthALook) {
        visit(source.topLevel().stream().filter(worthALook).toList());
    }

    /** In source order, which is how they are matched with those of another parse. */
    List<Cursor> recordsUnderPragma() {
        return recordsUnderPragma;
    }

    /** The alignments on all declarations of one entity. */
    List<AlignmentText> alignmentsOf(Cursor declaration) {
        return alignments().getOrDefault(declaration.first().identity(), List.of());
    }

    List<AlignmentText> alignmentsToEvaluate() {
        return alignments().values().stream()
                .flatMap(List::stream)
                .filter(text -> text.literal().isEmpty())
                .distinct()
                .toList();
    }

    private void visit(List<Cursor> siblings) {
        for (Cursor cursor : siblings) {
            if (Scopes.holdsDeclarations(cursor)) {
                if (seen.add(cursor.identity())) {
                    List<Cursor> children = cursor.children();
                    if (cursor.isRecord()
                            && hasPragma(children)
                            && cursor.isDefinition()
                            && !PragmaProbe.isProbe(children)) {
                        recordsUnderPragma.add(cursor);
                    }
                    alignable.add(cursor);
                    visit(children);
                }
            } else if (Scopes.isFunction(cursor)) {
                visit(
                        cursor.isDefinition() && !cursor.isInSystemHeader()
                                ? Scopes.localDeclarations(cursor)
                                : List.of());
            } else if (Scopes.isTypedef(cursor)
                    || cursor.is(CXCursor_FieldDecl())
                    || cursor.is(CXCursor_EnumDecl())
                    || cursor.is(CXCursor_ObjCIvarDecl())) {
                alignable.add(cursor);
            }
        }
    }

    private static boolean hasPragma(List<Cursor> children) {
        for (Cursor child : children) {
            if (child.isPragmaAttribute()) {
                return true;
            }
        }
        return false;
    }

    private Map<Long, List<AlignmentText>> alignments() {
        if (alignments == null) {
            alignments = new LinkedHashMap<>();
            List<Cursor> attributed =
                    alignable.stream().filter(Cursor::hasAttributes).toList();
            List<String> printed = Cursor.printed(attributed);
            for (int i = 0; i < attributed.size(); i++) {
                List<AlignmentText> texts = AlignmentText.in(printed.get(i));
                if (!texts.isEmpty()) {
                    alignments
                            .computeIfAbsent(attributed.get(i).first().identity(), _ -> new ArrayList<>())
                            .addAll(texts);
                }
            }
        }
        return alignments;
    }
}
