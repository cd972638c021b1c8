package dev.truesize.read.source.cpp;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.CType;
import dev.truesize.model.Caveats;
import dev.truesize.model.CppClass;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.read.binary.dwarf.Described;
import dev.truesize.read.source.attribute.Attribute;
import dev.truesize.read.source.attribute.AttributeReader;
import dev.truesize.read.source.guess.Guesses;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.type.FigureReader;
import dev.truesize.read.source.type.LeafTypes;
import dev.truesize.target.Shape;
import dev.truesize.toolchain.RecordDump;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a class from debug information what that leaves out. Its text gives attributes, spellings and special members.
 * clang's dump gives its name, its unnamed bit-fields, and the figures to check the model by.
 */
final class ClassRefiner implements UnaryOperator<Described> {
    private final AttributeReader attributes;
    private final ClassDefinitions definitions;
    private final DumpIndex dumps;
    private final Guesses guesses;
    private final FigureReader figures;
    private final boolean isCpp20;
    private final IdentityHashMap<RecordType, Cursor> texts = new IdentityHashMap<>();
    private final IdentityHashMap<RecordType, List<String>> knownGuesses = new IdentityHashMap<>();

    ClassRefiner(
            AttributeReader attributes,
            ClassDefinitions definitions,
            DumpIndex dumps,
            Guesses guesses,
            FigureReader figures,
            boolean isCpp20) {
        this.attributes = attributes;
        this.definitions = definitions;
        this.dumps = dumps;
        this.guesses = guesses;
        this.figures = figures;
        this.isCpp20 = isCpp20;
    }

    /** The definition, or the template, of a record that was refined; null if it has none, as a lambda's type has not. */
    @Nullable
    Cursor textOf(RecordType record) {
        return texts.get(record);
    }

    @Override
    public Described apply(Described raw) {
        Cursor text = definitions.of(raw);
        Optional<DumpIndex.Match> match = dumps.find(raw);
        RecordType record = raw.type();
        List<Cursor> written = text == null ? List.of() : text.children(CXCursor_FieldDecl());
        boolean isConcrete = text != null && !text.isInTemplate();
        Map<String, Cursor> byName =
                written.stream().collect(Collectors.toMap(Cursor::name, field -> field, (first, _) -> first));
        List<Field> fields = new ArrayList<>();
        for (Field field : record.fields()) {
            Cursor member = field.name() == null ? null : byName.get(field.name());
            fields.add(
                    member == null
                            ? field.withAttributes(false, text == null ? field.aligned() : CType.NATURAL)
                            : refine(field, member, isConcrete));
        }
        List<Long> offsets = new ArrayList<>(raw.figures().bitOffsets().orElseThrow());
        match.ifPresent(found -> addUnnamedBitFields(found.dump(), written, fields, offsets));

        CppClass cpp = text == null
                ? record.asClass()
                : record.asClass()
                        .withFeatures(ClassFeatures.of(text, record.asClass().features(), isCpp20));
        long aligned = record.attributes().aligned();
        RecordType refined = new RecordType(
                record.kind(),
                match.filter(DumpIndex.Match::itself)
                        .map(found -> found.dump().tag())
                        .orElse(record.tag()),
                fields,
                text == null
                        ? attributes.ofUnwritten(aligned)
                        : attributes.ofRecord(text, attributes.alignments().of(text, aligned)),
                cpp.unlessSameInC(fields),
                null);
        if (text != null) {
            texts.put(refined, text);
        }
        List<String> doubts = Stream.of(
                        raw.caveats().guesses().stream(),
                        text == null ? Stream.<String>empty() : guesses.about(text).guesses().stream(),
                        Stream.concat(
                                        fields.stream()
                                                .map(field -> field.type().innermost()),
                                        cpp.bases().stream().map(CppClass.Base::type))
                                .flatMap(part -> knownGuesses.getOrDefault(part, List.of()).stream()))
                .flatMap(Function.identity())
                .distinct()
                .toList();
        knownGuesses.put(refined, doubts);
        return new Described(
                refined,
                match.map(found -> figures(raw.figures(), offsets, found.dump()))
                        .orElse(raw.figures()),
                raw.path(),
                raw.line(),
                raw.local(),
                Caveats.NONE.withGuesses(doubts));
    }

    private Field refine(Field described, Cursor member, boolean isConcrete) {

        Field field = described
                .withType(described.type(), isConcrete ? member.type().spelling() : described.typeName())
                .withAttributes(
                        AttributeReader.isPacked(member),
                        attributes.alignments().of(member, described.aligned()).strictest())
                .withSharedAddress(Attribute.isOn(member, "no_unique_address")
                        && described.type().unaliased() instanceof RecordType);
        // libclang gives a reference the size of what it refers to.
        if (isConcrete && field.type().unaliased() != CType.Pointer.REFERENCE) {
            figures.note(field, member.type());
        }
        return field;
    }

    private static void addUnnamedBitFields(
            RecordDump dump, List<Cursor> written, List<Field> fields, List<Long> offsets) {
        Iterator<Cursor> declared =
                written.stream().filter(member -> member.name().isEmpty()).iterator();
        List<RecordDump.Member> members =
                dump.members().stream().filter(RecordDump.Member::direct).toList();
        for (int i = 0; i < members.size() && i <= fields.size(); i++) {
            RecordDump.Member member = members.get(i);
            if (member.name().isEmpty() && member.width() >= 0) {
                CType type = declared.hasNext() ? LeafTypes.of(declared.next().type()) : null;
                fields.add(i, Field.of(null, type == null ? Scalar.INT : type).withBitWidth(member.width()));
                offsets.add(i, member.bitOffset());
            }
        }
    }

    private static CompilerFigures.OfRecord figures(
            CompilerFigures.OfRecord described, List<Long> offsets, RecordDump dump) {
        return new CompilerFigures.OfRecord(
                new Shape(dump.size(), dump.align()),
                Optional.of(offsets),
                Stream.concat(
                                described.baseOffsets().stream(),
                                dump.bases().stream()
                                        .filter(RecordDump.Base::virtual)
                                        .map(RecordDump.Base::offset))
                        .toList(),
                dump.hidden(),
                described.modelled());
    }
}
