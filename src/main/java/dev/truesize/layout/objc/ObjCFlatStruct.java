package dev.truesize.layout.objc;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bits;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.c.SystemVLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.TypeLayouts;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.print.CSource;
import dev.truesize.model.print.Standalone;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes a class as one C struct whose members lie where its ivars do at run time. */
public final class ObjCFlatStruct {
    private final TypeLayouts layouts;
    private final Standalone standalone = new Standalone("");
    private final CSource source = new CSource();
    private final StringBuilder members = new StringBuilder();
    private final Set<String> names = new HashSet<>();
    private long end;

    private ObjCFlatStruct(TypeLayouts layouts) {
        this.layouts = layouts;
    }

    /** Self-contained C that defines {@code struct NAME_IMPL} for each class. */
    public static String of(List<ObjCClassLayout> classes, TypeLayouts layouts) {
        ObjCFlatStruct writer = new ObjCFlatStruct(layouts);
        classes.forEach(writer::define);
        return writer.source.text();
    }

    private void define(ObjCClassLayout layout) {
        if (!layout.isSized()) {
            throw layout.unsized();
        }
        members.setLength(0);
        names.clear();
        end = 0;
        for (ObjCClassLayout owner : layout.lineage()) {
            if (owner.isExternal() && owner.isSized()) {
                padTo(bits(owner.size()), "the ivars of " + owner.name());
            }
            owner.ivars().stream()
                    .map(owner::atRunTime)
                    .filter(placed -> !placed.field().isFiller())
                    .forEach(placed -> add(placed, owner));
        }
        padTo(bits(layout.size()), "padding");
        source.append(
                "struct " + layout.name() + "_IMPL {\n" + members.toString().indent(4) + "};\n");
    }

    /** C's own rules mostly agree. Where sliding or packing has put an ivar elsewhere, it is forced there. */
    private void add(FieldLayout placed, ObjCClassLayout owner) {
        Field plain = standalone.of(placed.field());
        String name = names.add(plain.label()) ? plain.label() : unique(owner.name() + "_" + plain.label());
        Field field = plain.withName(name);
        if (naturalOffset(field) != placed.bitOffset()) {
            padTo(placed.bitOffset(), "padding");
            field = naturalOffset(field) == placed.bitOffset() ? field : field.withAttributes(true, CType.NATURAL);
        }
        source.define(field.type());
        String original = placed.field().typeName();
        append(field, owner.name() + (original.equals(field.typeName()) ? "" : ": " + original));
        end = placed.bitEnd();
    }

    private void padTo(long bit, String comment) {
        long toByte = Math.min(bit, alignUp(end, Byte.SIZE));
        if (toByte > end && bit % Byte.SIZE != 0) {
            append(filler(toByte - end), comment);
        }
        if (bit / Byte.SIZE > bytesFor(end)) {
            append(
                    Field.of(
                            unique("reserved"),
                            CType.ArrayOf.sized(Scalar.UNSIGNED_CHAR, bit / Byte.SIZE - bytesFor(end))),
                    comment);
        } else if (toByte > end && bit % Byte.SIZE == 0) {
            append(filler(toByte - end), comment);
        }
        if (bit > toByte && bit % Byte.SIZE != 0) {
            append(filler(bit % Byte.SIZE), comment);
        }
        end = Math.max(end, bit);
    }

    private static Field filler(long width) {
        return Field.of(null, Scalar.UNSIGNED_CHAR).withBitWidth((int) width);
    }

    /** Where C would put this member next. */
    private long naturalOffset(Field field) {
        List<Field> fields = end % Byte.SIZE == 0 ? List.of(field) : List.of(filler(end % Byte.SIZE), field);
        RecordType tail = new RecordType(RecordType.Kind.STRUCT, null, fields, RecordType.Attributes.NONE);
        return SystemVLayout.after(end / Byte.SIZE, tail, layouts)
                .layOut()
                .fields()
                .getLast()
                .bitOffset();
    }

    private void append(Field field, String comment) {
        members.append(CSyntax.member(field))
                .append(" /* ")
                .append(comment.replace("*/", "* /"))
                .append(" */\n");
    }

    private String unique(String wanted) {
        String name = wanted;
        for (int number = 2; !names.add(name); number++) {
            name = wanted + number;
        }
        return name;
    }
}
