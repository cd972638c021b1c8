package dev.truesize.verify.expect;

import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Item;
import dev.truesize.evidence.Quantity;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Sizes;
import dev.truesize.witness.harness.ClassDumps;
import dev.truesize.witness.question.FileQuestions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** What the model says of C++ classes that no table of {@code offsetof} can tell, and a compiler's dump of them does. */
final class ClassExpectations {
    private final Layouts layouts;
    private final Map<String, List<Item>> withBases = new LinkedHashMap<>();
    private final Map<String, List<Item>> withMembers = new LinkedHashMap<>();
    private final Figures bases = new Figures();
    private final Figures members = new Figures();
    private final List<NamedRecord> asked = new ArrayList<>();

    ClassExpectations(Prediction prediction) {
        this.layouts = prediction.layouts();
        prediction.declarations().records().stream()
                .filter(NamedRecord::isClass)
                .forEach(this::add);
    }

    /** Whether source at the end of the file can name the record. */
    static boolean isNameable(NamedRecord record) {
        return !record.typeExpression().isEmpty() && record.role() != NamedRecord.Role.LOCAL;
    }

    List<NamedRecord> asked() {
        return asked;
    }

    /** What a witness may leave out, without leaving out the type. */
    Stream<Item> figures() {
        return Stream.concat(withBases.values().stream(), withMembers.values().stream())
                .flatMap(List::stream)
                .filter(item -> item.kind() == Item.Kind.FIGURES);
    }

    Stream<Expectation> expectations(FileQuestions file) {
        return Stream.of(
                new Expectation(file.basesKey(), withBases, bases, Map.of(), withBases.keySet(), List.of(), _ -> {}),
                new Expectation(
                        file.membersKey(), withMembers, members, Map.of(), withMembers.keySet(), List.of(), _ -> {}));
    }

    private void add(NamedRecord record) {
        String name = record.name();
        RecordLayout layout = layouts.of(record);
        if (!layout.ofClass().bases().isEmpty()) {
            withBases.put(name, List.of(Item.partOf("the bases", name, record.location())));
            bases.put(name, Quantity.SIZE, layout.size());
            layout.ofClass()
                    .bases()
                    .forEach(base -> bases.putMember(
                            name,
                            ClassDumps.label(base.type(), base.virtual()),
                            Sizes.bits(base.offset()),
                            OptionalLong.empty()));
        }
        List<FieldLayout> unasked = layouts.namedMembers(layout).stream()
                .filter(member -> member.field().isBitField() || !isNameable(record))
                .toList();
        if (!unasked.isEmpty() || !isNameable(record)) {
            withMembers.put(
                    name,
                    List.of(
                            isNameable(record)
                                    ? Item.partOf("the bit-fields", name, record.location())
                                    : Item.type(name, record.location())));
            members.put(name, Quantity.SIZE, layout.size());
            members.put(name, Quantity.ALIGN, layout.align());
            unasked.forEach(member -> members.putMember(
                    name,
                    member.field().label(),
                    member.bitOffset(),
                    member.field().isBitField() ? OptionalLong.of(member.bitSize()) : OptionalLong.empty()));
        }
        if (withBases.containsKey(name) || withMembers.containsKey(name)) {
            asked.add(record);
        }
    }
}
