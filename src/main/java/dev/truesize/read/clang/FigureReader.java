package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.clang_Cursor_getOffsetOfField;
import static dev.truesize.jextract.libclang.Index_h.clang_Type_getAlignOf;
import static dev.truesize.jextract.libclang.Index_h.clang_Type_getSizeOf;

import dev.truesize.layout.CompilerFigures;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.target.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Notes libclang's own figures for each record and member that is read. They go beside the declarations, not into them. */
final class FigureReader {
    /** For each offset libclang visits every nested member again, so this bounds members times nested members. */
    private static final long MAX_OFFSET_STEPS = 1_000_000;

    private final CompilerFigures figures = new CompilerFigures();
    private final Map<Long, Shape> shapes = new HashMap<>();
    private final IdentityHashMap<RecordType, Long> nestedMembers = new IdentityHashMap<>();

    CompilerFigures figures() {
        return figures;
    }

    /** The figures are negative if the type is incomplete. */
    Shape shapeOf(ClangType type) {
        Shape shape = shapes.get(type.identity());
        if (shape == null) {
            shape = new Shape(clang_Type_getSizeOf(type.value()), clang_Type_getAlignOf(type.value()));
            shapes.put(type.identity(), shape);
        }
        return shape;
    }

    void note(Field member, ClangType type) {
        if (shapeOf(type).size() >= 0) {
            figures.put(member, shapeOf(type));
        }
    }

    void note(CType.Alias typedef, ClangType type) {
        figures.put(typedef, shapeOf(type));
    }

    void note(RecordType record, ClangType type, List<Cursor> members) {
        long nested = members.size();
        for (Field field : record.fields()) {
            nested += field.type().unaliased() instanceof RecordType inner ? nestedMembers.getOrDefault(inner, 0L) : 0;
        }
        nestedMembers.put(record, Math.min(nested, MAX_OFFSET_STEPS + 1));
        figures.put(
                record,
                new CompilerFigures.OfRecord(
                        shapeOf(type),
                        nested * members.size() <= MAX_OFFSET_STEPS
                                ? Optional.of(offsets(members))
                                : Optional.empty()));
    }

    private static List<Long> offsets(List<Cursor> members) {
        List<Long> offsets = new ArrayList<>(members.size());
        for (Cursor member : members) {
            offsets.add(clang_Cursor_getOffsetOfField(member.value()));
        }
        return offsets;
    }
}
