package dev.truesize.layout;

import dev.truesize.layout.cpp.MsvcDifferences;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Unread;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Reduces declarations to what Java can be bound to. */
public final class PlainData {
    private final Layouts layouts;
    private final IdentityHashMap<RecordType, CType> known = new IdentityHashMap<>();

    private PlainData(Layouts layouts) {
        this.layouts = layouts;
    }

    /** Drops types inside functions, and counts inexact types and C++ classes as unread. A class as a member becomes bytes. */
    public static Declarations of(Declarations declared, Layouts layouts) {
        PlainData plain = new PlainData(layouts);
        List<NamedRecord> records = new ArrayList<>();
        List<Unread> unread = new ArrayList<>();
        for (NamedRecord record : MsvcDifferences.mark(declared, layouts).records()) {
            if (record.role() == NamedRecord.Role.LOCAL) {
                continue;
            }
            CType type = plain.of(record.type());
            if (!record.caveats().isExact()) {
                unread.add(new Unread.Type(
                        record.names(), record.location(), record.caveats().inexactBecause()));
            } else if (record.role() == NamedRecord.Role.CLASS || !(type.unaliased() instanceof RecordType)) {
                unread.add(new Unread.Type(record.names(), record.location(), "it is a C++ class, and not plain data"));
            } else {
                records.add(record.withType(type));
            }
        }
        return declared.withRecords(records).plus(unread, List.of());
    }

    private CType of(CType type) {
        if (!(type.innermost() instanceof RecordType record) || record.cpp() == null) {
            return type;
        }
        CType plain = known.get(record);
        if (plain == null) {
            plain = reduce(record);
            known.put(record, plain);
        }
        return type.withInnermost(plain);
    }

    private CType reduce(RecordType record) {
        RecordLayout layout = layouts.of(record);
        boolean isData = record.asClass().bases().isEmpty()
                && layout.ofClass().hidden().isEmpty()
                && !record.fields().isEmpty()
                && layout.fields().stream().noneMatch(placed -> placed.field().sharesAddress() && placed.bitSize() > 0);
        if (!isData) {
            return record.isBareClass()
                    ? record
                    : new CType.Opaque(CSyntax.spell(record), layout.size(), layout.align());
        }
        RecordType plain = record.withFields(record.fields().stream()
                .map(field -> field.sharesAddress() ? field : field.withType(of(field.type()), field.typeName()))
                .toList());
        RecordLayout reduced = layouts.of(plain);
        return reduced.size() == layout.size()
                        && reduced.align() == layout.align()
                        && reduced.bitOffsets().equals(layout.bitOffsets())
                ? plain
                : plain.withStored(layout.asStored(layout.size(), layout.align()));
    }
}
