package dev.truesize.layout;

import static dev.truesize.model.Sizes.bits;
import static java.util.Objects.requireNonNull;

import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Declarations;
import dev.truesize.model.Field;
import dev.truesize.model.Ivar;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.ObjCClass;
import dev.truesize.model.RecordType;
import dev.truesize.model.Symbols;
import dev.truesize.model.Unread;
import dev.truesize.target.Shape;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/**
 * Holds the model's answers against the parser's own figures, as there will always be an attribute or a flag that the
 * model does not know. Where they differ, the declaration is rewritten to carry the compiler's figures, which marks it.
 * Everything else is passed on as it is.
 */
public final class CompilerCheck {
    private final Layouts layouts;
    private final CompilerFigures compiler;

    /** What each record became; empty if not even the compiler's figures describe it. */
    private final IdentityHashMap<RecordType, Optional<RecordType>> checked = new IdentityHashMap<>();

    /** Subclasses share the list of an ancestor's ivars. */
    private final IdentityHashMap<List<Ivar>, List<Ivar>> checkedIvars = new IdentityHashMap<>();

    public CompilerCheck(Layouts layouts, CompilerFigures compiler) {
        this.layouts = layouts;
        this.compiler = compiler;
    }

    public Declarations apply(Declarations declared) {
        List<NamedRecord> records = new ArrayList<>(declared.records().size());
        List<Unread> unread = new ArrayList<>(declared.unread());
        for (NamedRecord record : declared.records()) {
            // This refuses a record that is too large, by its file and line.
            layouts.of(record);
            check(record.record())
                    .ifPresentOrElse(
                            _ -> records.add(withCompilersAlignment(record)),
                            () -> unread.add(new Unread.Type(
                                    record.names(),
                                    record.location(),
                                    "the compiler lays it out by a rule that the model lacks")));
        }
        return new Declarations(
                records,
                declared.classes().stream().map(this::check).toList(),
                unread,
                check(declared.symbols()),
                declared.notes());
    }

    /** A record that is passed by value is the same one that is shown. */
    private Symbols check(Symbols symbols) {
        return new Symbols(
                symbols.functions().stream()
                        .map(one -> new Symbols.CFunction(
                                one.name(),
                                one.symbol(),
                                one.signature().withTypes(this::withCheckedRecords),
                                one.exported(),
                                one.location()))
                        .toList(),
                symbols.constants(),
                symbols.callbacks().stream()
                        .map(one -> new Symbols.Callback(
                                one.name(), one.signature().withTypes(this::withCheckedRecords), one.location()))
                        .toList());
    }

    private NamedRecord withCompilersAlignment(NamedRecord record) {
        CType type = withCheckedRecords(record.type());
        Shape expected = compiler.of(record);
        return record.withType(
                expected == null || expected.align() == layouts.shapeOf(type).align()
                        ? type
                        : realignedByCompiler(record, expected));
    }

    /** A typedef whose alignment the model gets wrong becomes a record of its own, at the compiler's alignment. */
    private CType realignedByCompiler(NamedRecord record, Shape expected) {
        RecordType plain = check(record.record()).orElseThrow();
        return plain.withStored(new RecordType.Stored(expected.size(), expected.align(), offsets(layouts.of(plain))));
    }

    private Optional<RecordType> check(RecordType record) {
        Optional<RecordType> result = checked.get(record);
        if (result == null) {
            CompilerFigures.OfRecord expected = compiler.of(record);
            result = expected == null ? Optional.of(record) : check(record, expected);
            checked.put(record, result);
        }
        return result;
    }

    private Optional<RecordType> check(RecordType record, CompilerFigures.OfRecord expected) {
        List<Field> fields = new ArrayList<>(record.fields().size());
        boolean changed = false;
        for (Field field : record.fields()) {
            Field member = check(field);
            changed |= isRewritten(field, member);
            fields.add(member);
        }
        RecordType mended = changed ? record.withFields(fields) : record;
        RecordLayout layout = layouts.of(mended);
        if (layout.size() == expected.shape().size()
                && layout.align() == expected.shape().align()
                && (expected.bitOffsets().isEmpty()
                        || expected.bitOffsets().get().equals(offsets(layout)))) {
            return Optional.of(mended);
        }
        return expected.bitOffsets()
                .map(offsets -> mended.withStored(new RecordType.Stored(
                        expected.shape().size(), expected.shape().align(), offsets)))
                .filter(stored -> hasRoomForEachMember(layouts.of(stored)));
    }

    private Field check(Field field) {
        CType type = withCheckedRecords(field.type());
        Shape expected = compiler.of(field);
        if (expected != null && !field.isBitField() && !isSame(expected, layouts.shapeOf(type))) {
            type = new CType.Opaque(field.typeName(), expected.size(), expected.align());
        }
        return isRewritten(field.type(), type) ? field.withType(type, field.typeName()) : field;
    }

    private CType withCheckedRecords(CType type) {
        if (!(type.innermost() instanceof RecordType record)) {
            return type;
        }
        Optional<RecordType> result = check(record);
        if (result.isPresent()) {
            return isRewritten(record, result.get()) ? replaceInnermost(type, result.get()) : type;
        }
        Shape shape = requireNonNull(compiler.of(record)).shape();
        return replaceInnermost(type, new CType.Opaque(CSyntax.spell(record), shape.size(), shape.align()));
    }

    /** The parser gives no offset for an ivar, so only their types are checked. */
    private ObjCClass check(ObjCClass declared) {
        return declared.storage() instanceof ObjCClass.Declared source
                ? declared.withStorage(new ObjCClass.Declared(
                        check(source.ivars()),
                        source.inherited().stream().map(this::check).toList(),
                        source.pack(),
                        source.seen()))
                : declared;
    }

    private List<Ivar> check(List<Ivar> ivars) {
        return checkedIvars.computeIfAbsent(
                ivars,
                _ -> List.copyOf(ivars.stream()
                        .map(ivar -> ivar.withField(check(ivar.field())))
                        .toList()));
    }

    private static CType replaceInnermost(CType type, CType replacement) {
        return switch (type) {
            case CType.Alias alias ->
                new CType.Alias(alias.name(), replaceInnermost(alias.target(), replacement), alias.aligned());
            case CType.ArrayOf array ->
                new CType.ArrayOf(replaceInnermost(array.element(), replacement), array.length(), array.flexible());
            default -> replacement;
        };
    }

    /** Tables, accessors and {@code MemoryLayout}s all take a struct's members to follow one another. */
    private static boolean hasRoomForEachMember(RecordLayout layout) {
        long end = 0;
        for (FieldLayout placed : layout.fields()) {
            if (placed.bitSize() > 0
                    && placed.bitOffset() < end
                    && !layout.record().isUnion()) {
                return false;
            }
            end = Math.max(end, placed.bitEnd());
        }
        return end <= bits(layout.size());
    }

    private static List<Long> offsets(RecordLayout layout) {
        List<Long> offsets = new ArrayList<>(layout.fields().size());
        for (FieldLayout placed : layout.fields()) {
            offsets.add(placed.bitOffset());
        }
        return offsets;
    }

    /** Written out, as a record's generated {@code equals} is slow to link in a short run. */
    private static boolean isSame(Shape one, Shape other) {
        return one.size() == other.size() && one.align() == other.align();
    }

    /** Comparing types by structure can take exponential time, and what is unchanged is passed on as the same object. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isRewritten(Object before, Object after) {
        return before != after;
    }
}
