package dev.truesize.read.source.type;

import static dev.truesize.jextract.libclang.Index_h.CXType_Unexposed;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.read.source.parser.Answers;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Query;
import dev.truesize.target.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Notes libclang's own figures for each record and member that is read. They go beside the declarations, not into them. */
public final class FigureReader {
    /** For each offset libclang visits every nested member again, so this bounds members times nested members. */
    private static final long MAX_OFFSET_STEPS = 1_000_000;

    private static final Query<Long> SIZE = Query.longInteger("clang_Type_getSizeOf", Query.Ahead.EXCEPT_IN_CPP);
    private static final Query<Long> ALIGN = Query.longInteger("clang_Type_getAlignOf", Query.Ahead.EXCEPT_IN_CPP);
    private static final Query<Long> OFFSET = Query.longInteger("clang_Cursor_getOffsetOfField", Query.Ahead.NEVER);

    private final CompilerFigures figures = new CompilerFigures();
    private final List<Unasked> unasked = new ArrayList<>();
    private final Map<Long, Shape> shapes = new HashMap<>();
    private final IdentityHashMap<RecordType, Long> nestedMembers = new IdentityHashMap<>();

    /** A record whose offsets will be asked for with all the others, in one round trip. */
    private record Unasked(RecordType record, Shape shape, List<Cursor> members) {}

    public CompilerFigures figures() {
        List<Cursor> members =
                unasked.stream().flatMap(one -> one.members().stream()).toList();
        List<Long> offsets = fetchOffsets(members);
        int next = 0;
        for (Unasked one : unasked) {
            List<Long> own = offsets.subList(next, next + one.members().size());
            figures.put(one.record(), new CompilerFigures.OfRecord(one.shape(), Optional.of(List.copyOf(own))));
            next += own.size();
        }
        unasked.clear();
        return figures;
    }

    /** The offsets in bits of one record's members; none if there are too many to ask for. */
    public List<Long> offsetsOf(List<Cursor> members) {
        return fetchOffsets((long) members.size() * members.size() <= MAX_OFFSET_STEPS ? members : List.of());
    }

    private static List<Long> fetchOffsets(List<Cursor> members) {
        return members.isEmpty()
                ? List.of()
                : members.getFirst().owner().answers().fetch(members, OFFSET, "");
    }

    /** The figures are negative if the type is incomplete. */
    public Shape shapeOf(ClangType type) {
        Shape shape = shapes.get(type.identity());
        if (shape == null) {
            shape = type.is(CXType_Unexposed()) ? ofUnexposed(type) : new Shape(type.ask(SIZE), type.ask(ALIGN));
            shapes.put(type.identity(), shape);
        }
        return shape;
    }

    /** libclang crashes on a placeholder such as {@code <builtin fn type>}, which is of this kind too. So none is read ahead. */
    private static Shape ofUnexposed(ClangType type) {
        Answers answers = type.owner().answers();
        return type.spelling().startsWith("<")
                ? new Shape(-1, -1)
                : new Shape(
                        answers.fetch(List.of(type), SIZE, "").getFirst(),
                        answers.fetch(List.of(type), ALIGN, "").getFirst());
    }

    public void note(Field member, ClangType type) {
        Shape shape = shapeOf(type);
        if (shape.size() >= 0) {
            figures.put(member, shape);
        }
    }

    public void note(CType.Alias typedef, ClangType type) {
        figures.put(typedef, shapeOf(type));
    }

    void note(RecordType record, ClangType type, List<Cursor> members) {
        long nested = members.size();
        for (Field field : record.fields()) {
            nested += field.type().unaliased() instanceof RecordType inner ? nestedMembers.getOrDefault(inner, 0L) : 0;
        }
        nestedMembers.put(record, Math.min(nested, MAX_OFFSET_STEPS + 1));
        if (nested * members.size() <= MAX_OFFSET_STEPS) {
            unasked.add(new Unasked(record, shapeOf(type), members));
        } else {
            figures.put(record, new CompilerFigures.OfRecord(shapeOf(type), Optional.empty()));
        }
    }
}
