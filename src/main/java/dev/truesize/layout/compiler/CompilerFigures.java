package dev.truesize.layout.compiler;

import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.HiddenMember;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.target.Shape;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parser's own sizes and offsets for the types that it read. They check the model, and never feed it unmarked. Keys
 * are compared by identity.
 */
public final class CompilerFigures {
    private final IdentityHashMap<RecordType, OfRecord> records = new IdentityHashMap<>();
    private final IdentityHashMap<Field, Shape> members = new IdentityHashMap<>();
    private final IdentityHashMap<CType.Alias, Shape> typedefs = new IdentityHashMap<>();

    /**
     * A record's figures.
     *
     * @param bitOffsets one for each field; empty for a record so large that asking would take too long
     * @param baseOffsets as in {@link RecordType.Stored}
     * @param hidden as far as the compiler tells of them
     * @param modelled false where the model has no rules for the record, as for a type of Rust's
     */
    public record OfRecord(
            Shape shape,
            Optional<List<Long>> bitOffsets,
            List<Long> baseOffsets,
            List<HiddenMember> hidden,
            boolean modelled) {
        /** Debug information seldom gives an alignment. */
        public static final long UNKNOWN_ALIGN = 0;

        public OfRecord(Shape shape, Optional<List<Long>> bitOffsets) {
            this(shape, bitOffsets, List.of(), List.of(), true);
        }
    }

    public void put(RecordType record, OfRecord figures) {
        records.put(record, figures);
    }

    /** The size and alignment of a member's or an ivar's type. */
    public void put(Field member, Shape shape) {
        members.put(member, shape);
    }

    public void put(CType.Alias typedef, Shape shape) {
        typedefs.put(typedef, shape);
    }

    /** Takes only the figures that these declarations lead to, so that the rest of a file can be forgotten. */
    public void putThoseOf(Declarations kept, CompilerFigures others) {
        for (NamedRecord record : kept.records()) {
            if (record.type() instanceof CType.Alias typedef && others.typedefs.containsKey(typedef)) {
                typedefs.put(typedef, others.typedefs.get(typedef));
            }
            putThoseOf(record.type(), others);
        }
        for (ObjCClass one : kept.classes()) {
            if (one.storage() instanceof ObjCClass.Declared declared) {
                Stream.concat(Stream.of(declared.ivars()), declared.inherited().stream())
                        .flatMap(List::stream)
                        .forEach(ivar -> putThoseOf(ivar.field(), others));
            }
        }
    }

    private void putThoseOf(Field member, CompilerFigures others) {
        Shape shape = others.members.get(member);
        if (shape != null) {
            members.put(member, shape);
        }
        putThoseOf(member.type(), others);
    }

    private void putThoseOf(CType type, CompilerFigures others) {
        if (type.innermost() instanceof RecordType record
                && others.records.containsKey(record)
                && records.put(record, others.records.get(record)) == null) {
            record.fields().forEach(member -> putThoseOf(member, others));
            record.asClass().bases().forEach(base -> putThoseOf(base.type(), others));
        }
    }

    public void putAll(CompilerFigures others) {
        records.putAll(others.records);
        members.putAll(others.members);
        typedefs.putAll(others.typedefs);
    }

    public @Nullable OfRecord of(RecordType record) {
        return records.get(record);
    }

    /** Null for a flexible array, which has no size. */
    public @Nullable Shape of(Field member) {
        return members.get(member);
    }

    public @Nullable Shape of(NamedRecord record) {
        OfRecord figures = records.get(record.record());
        return record.type() instanceof CType.Alias typedef && typedefs.containsKey(typedef)
                ? typedefs.get(typedef)
                : figures == null
                        ? null
                        : record.type() instanceof CType.Alias alias && alias.aligned() != CType.NATURAL
                                ? new Shape(figures.shape().size(), alias.aligned())
                                : figures.shape();
    }
}
