package dev.truesize.layout;

import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.Basis;
import dev.truesize.layout.record.ClassLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placer;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.Caveats;
import dev.truesize.model.Field;
import dev.truesize.model.HiddenMember;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import java.util.List;
import java.util.stream.LongStream;

/** A struct, a union or a C++ class on one target. */
public record LaidOutRecord(Prediction prediction, NamedRecord declaration) implements LaidOutType {
    public RecordType record() {
        return declaration.record();
    }

    public RecordLayout layout() {
        return layouts().of(declaration);
    }

    /** {@code _Alignof}, which a typedef may have changed from the record's own. */
    public long align() {
        return prediction.shapeOf(declaration).align();
    }

    public LaidOutRecord withRecord(RecordType changed) {
        return new LaidOutRecord(
                prediction, declaration.withType(declaration.type().withInnermost(changed)));
    }

    @Override
    public List<String> names() {
        return declaration.names();
    }

    @Override
    public List<String> typedefs() {
        return declaration.aliases();
    }

    @Override
    public Location location() {
        return declaration.location();
    }

    @Override
    public Caveats caveats() {
        return declaration.caveats();
    }

    @Override
    public Basis basis() {
        return layouts().basisOf(declaration.type());
    }

    @Override
    public boolean isUnion() {
        return record().isUnion();
    }

    /** A C union needs no rules, as its order changes nothing. */
    @Override
    public boolean isBeyondTheModel() {
        return caveats().otherLanguage() || (record().stored() != null && !isUnion());
    }

    @Override
    public List<FieldLayout> members() {
        return layout().fields();
    }

    @Override
    public List<Part> parts() {
        return Part.of(layout(), layouts());
    }

    @Override
    public long size() {
        return layout().size();
    }

    @Override
    public boolean isSized() {
        return true;
    }

    @Override
    public long memberBytes() {
        LongStream widths = members().stream().mapToLong(FieldLayout::bitSize);
        ClassLayout ofClass = layout().ofClass();
        return bytesFor(isUnion() ? widths.max().orElse(0) : widths.sum())
                + ofClass.bases().stream().mapToLong(BaseLayout::size).sum()
                + ofClass.hidden().stream().mapToLong(HiddenMember::size).sum();
    }

    @Override
    public long requestFor(long size) {
        return size;
    }

    @Override
    public long largestSizeIn(long block) {
        return block & -layout().align();
    }

    @Override
    public Placer placer() {
        return layouts().placerFor(record());
    }

    @Override
    public LaidOutRecord withMembers(List<Field> fields) {
        return withRecord(record().withFields(fields));
    }
}
