package dev.truesize.layout.compiler;

import static dev.truesize.model.Sizes.bits;
import static java.util.Objects.requireNonNull;

import dev.truesize.layout.Layouts;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.CppClass;
import dev.truesize.model.Field;
import dev.truesize.model.HiddenMember;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Sizes;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Symbols;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.model.declared.Unread;
import dev.truesize.model.objc.Ivar;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.target.Abi;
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

    private CompilerCheck(Layouts layouts, CompilerFigures compiler) {
        this.layouts = layouts;
        this.compiler = compiler;
    }

    /** Types from source are checked under the parser's rules, and those of a binary under the rules of {@code layouts}. */
    public static Declarations apply(Declarations declared, Layouts layouts, CompilerFigures compiler) {
        Abi abi = layouts.abi();
        Layouts other = new Layouts(abi.withFamily(abi.compiler().family().other()));
        CompilerCheck ofSource = new CompilerCheck(abi.sharesRulesWithParser() ? layouts : other, compiler);
        CompilerCheck ofBinaries = new CompilerCheck(layouts, compiler);
        CompilerDifferences differences = new CompilerDifferences(layouts, other);
        List<NamedRecord> records = new ArrayList<>(declared.records().size());
        List<Unread> unread = new ArrayList<>(declared.unread());
        for (NamedRecord record : declared.records()) {
            boolean isSource = record.role() != NamedRecord.Role.DEBUG_INFO;
            CompilerCheck check = isSource ? ofSource : ofBinaries;
            if (isSource) {
                // This refuses a record that is too large, by its file and line.
                check.layouts.of(record);
            }
            if (check.check(record.record()).isPresent()) {
                NamedRecord checked = check.withCompilersAlignment(record);
                records.add(isSource && abi.target().hasGcc() ? differences.mark(checked) : checked);
            } else {
                unread.add(new Unread.Type(
                        record.names(), record.location(), "the compiler lays it out by a rule that the model lacks"));
            }
        }
        return new Declarations(
                records,
                declared.classes().stream().map(ofSource::check).toList(),
                declared.swiftTypes(),
                unread,
                ofSource.check(declared.symbols()),
                declared.notes(),
                declared.details()
                        .withTypes(
                                (declared.details().origin() == TypeDetails.Origin.SOURCE ? ofSource : ofBinaries)
                                        ::check));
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
                        .map(one -> one.withSignature(one.signature().withTypes(this::withCheckedRecords)))
                        .toList(),
                symbols.variables().stream()
                        .map(one -> one.withType(this::withCheckedRecords))
                        .toList(),
                symbols.jni());
    }

    private NamedRecord withCompilersAlignment(NamedRecord record) {
        CType type = withCheckedRecords(record.type());
        Shape expected = compiler.of(record);
        return record.withType(
                expected == null
                                || expected.align() == CompilerFigures.OfRecord.UNKNOWN_ALIGN
                                || expected.align() == layouts.shapeOf(type).align()
                        ? type
                        : realignedByCompiler(record, expected));
    }

    /** A typedef whose alignment the model gets wrong becomes a record of its own, at the compiler's alignment. */
    private CType realignedByCompiler(NamedRecord record, Shape expected) {
        RecordType plain = check(record.record()).orElseThrow();
        return plain.withStored(layouts.of(plain).asStored(expected.size(), expected.align()));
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
        List<CppClass.Base> bases = new ArrayList<>();
        boolean basesChanged = false;
        for (CppClass.Base base : record.asClass().bases()) {
            RecordType type = check(base.type()).orElse(base.type());
            basesChanged |= isRewritten(base.type(), type);
            bases.add(new CppClass.Base(type, base.virtual()));
        }
        RecordType whole = basesChanged ? mended.withCpp(record.asClass().withBases(bases)) : mended;
        // If the model lacks a base's rules, it cannot tell which of the base's bytes a derived class may use.
        if (expected.modelled()
                && bases.stream().allMatch(base -> base.type().stored() == null)
                && agrees(layouts.of(whole), expected)) {
            return Optional.of(whole);
        }
        return expected.bitOffsets()
                .map(offsets -> whole.withStored(stored(whole, offsets, expected)))
                .filter(stored -> hasRoomForEachMember(layouts.of(stored)));
    }

    private static boolean agrees(RecordLayout layout, CompilerFigures.OfRecord expected) {
        List<Long> bases = layout.baseOffsets();
        return layout.size() == expected.shape().size()
                && (layout.align() == expected.shape().align()
                        || expected.shape().align() == CompilerFigures.OfRecord.UNKNOWN_ALIGN)
                && (expected.bitOffsets().isEmpty()
                        || expected.bitOffsets().get().equals(layout.bitOffsets()))
                && bases.size() >= expected.baseOffsets().size()
                && bases.subList(0, expected.baseOffsets().size()).equals(expected.baseOffsets())
                && (expected.hidden().isEmpty() || layout.ofClass().hidden().containsAll(expected.hidden()));
    }

    private RecordType.Stored stored(RecordType record, List<Long> offsets, CompilerFigures.OfRecord expected) {
        long size = expected.shape().size();
        long align = expected.shape().align() != CompilerFigures.OfRecord.UNKNOWN_ALIGN
                ? expected.shape().align()
                : inferredAlignment(record, offsets, size);
        int placedBases = record.asClass().placedBases().size();
        List<Long> baseOffsets =
                expected.baseOffsets().stream().limit(placedBases).toList();
        RecordType.Stored stored = new RecordType.Stored(size, align, offsets, baseOffsets, expected.hidden());
        if (baseOffsets.size() == placedBases) {
            return stored;
        }
        long end = Sizes.bytesFor(layouts.ofCandidate(record.withStored(stored)).usedBitEnd());
        List<HiddenMember> hidden = new ArrayList<>(expected.hidden());
        hidden.add(new HiddenMember(HiddenMember.Kind.VIRTUAL_BASES, end, Math.max(0, size - end)));
        return new RecordType.Stored(size, align, offsets, baseOffsets, hidden);
    }

    /** The alignment of the strictest part, lowered where the size or a misaligned member shows packing. */
    private long inferredAlignment(RecordType record, List<Long> bitOffsets, long size) {
        if (record.attributes().aligned() != CType.NATURAL) {
            return record.attributes().aligned();
        }
        long strictest = layouts.cpp().isDynamic(record) || record.fields().isEmpty()
                ? layouts.target().pointerSize()
                : 1;
        long allowed = size;
        for (int i = 0; i < bitOffsets.size(); i++) {
            Field field = record.fields().get(i);
            long align = Math.max(field.aligned(), layouts.shapeOf(field.type()).align());
            long offset = bitOffsets.get(i) / Byte.SIZE;
            strictest = Math.max(strictest, align);
            allowed |= field.isBitField() || offset % align == 0 ? 0 : offset;
        }
        for (CppClass.Base base : record.asClass().bases()) {
            strictest = Math.max(strictest, layouts.of(base.type()).align());
        }
        return Long.lowestOneBit(strictest | allowed);
    }

    private Field check(Field field) {
        CType type = withCheckedRecords(field.type());
        Shape expected = compiler.of(field);
        if (expected != null && !field.isBitField() && !expected.equals(layouts.shapeOf(type))) {
            type = new CType.Opaque(field.typeName(), expected.size(), expected.align());
        }
        Field result = isRewritten(field.type(), type) ? field.withType(type, field.typeName()) : field;
        CanonicalType canonical = field.canonical();
        return canonical != null && canonical.parts().anyMatch(CanonicalType.Unlisted.class::isInstance)
                ? result.withCanonical(check(canonical))
                : result;
    }

    private CanonicalType check(CanonicalType type) {
        return type.replaceUnlisted(record ->
                check(record).<CanonicalType>map(CanonicalType.Unlisted::new).orElse(CanonicalType.Named.UNNAMED));
    }

    private CType withCheckedRecords(CType type) {
        if (!(type.innermost() instanceof RecordType record)) {
            return type;
        }
        Optional<RecordType> result = check(record);
        if (result.isPresent()) {
            return isRewritten(record, result.get()) ? type.withInnermost(result.get()) : type;
        }
        Shape shape = requireNonNull(compiler.of(record)).shape();
        return type.withInnermost(new CType.Opaque(CSyntax.spell(record), shape.size(), Math.max(1, shape.align())));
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

    /** Tables, accessors and {@code MemoryLayout}s all take a struct's members to follow one another. */
    private static boolean hasRoomForEachMember(RecordLayout layout) {
        long end = 0;
        for (FieldLayout placed : layout.fields()) {
            if (placed.bitSize() > 0
                    && placed.bitOffset() < end
                    && !layout.record().isUnion()
                    && layout.record().cpp() == null) {
                return false;
            }
            end = Math.max(end, placed.bitEnd());
        }
        return layout.usedBitEnd() <= bits(layout.size());
    }

    /** Comparing types by structure can take exponential time, and what is unchanged is passed on as the same object. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isRewritten(Object before, Object after) {
        return before != after;
    }
}
