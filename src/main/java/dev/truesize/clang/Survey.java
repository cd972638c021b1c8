package dev.truesize.clang;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_AlignedAttr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One pass over a whole translation unit, for the attributes whose values libclang does not give. */
final class Survey {
    private final List<Cursor> recordsUnderPragma = new ArrayList<>();
    private final Map<Long, List<AlignmentText>> alignments = new LinkedHashMap<>();
    private final Set<Long> seen = new HashSet<>();

    Survey(TranslationUnit source) {
        visit(source.root().children());
    }

    /** In source order, which is how they are matched with those of another parse. */
    List<Cursor> recordsUnderPragma() {
        return recordsUnderPragma;
    }

    /** The alignments on all declarations of one entity. */
    List<AlignmentText> alignmentsOf(Cursor declaration) {
        return alignments.getOrDefault(declaration.first().identity(), List.of());
    }

    List<AlignmentText> alignmentsToEvaluate() {
        return alignments.values().stream()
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
                            && children.stream().anyMatch(Cursor::isPragmaAttribute)
                            && cursor.isDefinition()
                            && !Probe.isProbe(children)) {
                        recordsUnderPragma.add(cursor);
                    }
                    noteAlignments(cursor, children);
                    visit(children);
                }
            } else if (Scopes.isTypedef(cursor)
                    || cursor.is(CXCursor_FieldDecl())
                    || cursor.is(CXCursor_EnumDecl())
                    || cursor.is(CXCursor_ObjCIvarDecl())) {
                noteAlignments(cursor, cursor.attributes());
            }
        }
    }

    private void noteAlignments(Cursor declaration, List<Cursor> attributes) {
        if (!attributes.isEmpty() && attributes.stream().anyMatch(attribute -> attribute.is(CXCursor_AlignedAttr()))) {
            alignments
                    .computeIfAbsent(declaration.first().identity(), _ -> new ArrayList<>())
                    .addAll(AlignmentText.in(declaration.printed()));
        }
    }
}
