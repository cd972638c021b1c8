package dev.truesize.model.print;

import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Builds a self-contained C file: each type is defined once, after everything it needs. */
public final class CSource {
    private final Set<CType> defined = Collections.newSetFromMap(new IdentityHashMap<>());
    private final StringBuilder text = new StringBuilder();

    public CSource define(CType type) {
        if (!defined.add(type)) {
            return this;
        }
        switch (type) {
            case CType.ArrayOf array -> define(array.element());
            case CType.Atomic atomic -> define(atomic.value());
            case CType.Alias alias -> {
                define(alias.target());
                append("typedef "
                        + CSyntax.member(
                                Field.of(alias.name(), alias.target()).withAttributes(false, alias.aligned())));
            }
            case CType.EnumType enumeration ->
                append("%s : %s { %s_value }%s;"
                        .formatted(
                                enumeration.name(),
                                CSyntax.spell(enumeration.underlying().unaliased()),
                                enumeration.name().replace(' ', '_'),
                                CSyntax.attributes(false, enumeration.aligned())));
            case RecordType record -> {
                record.fields().forEach(field -> define(field.type()));
                if (record.tag() != null) {
                    append(CSyntax.underPack(record.attributes().pack(), CSyntax.define(record) + ";"));
                }
            }
            case Scalar _,
                    CType.BitInt _,
                    CType.Pointer _,
                    CType.Vector _,
                    CType.Complex _,
                    CType.MemberPointer _,
                    CType.Opaque _ -> {}
        }
        return this;
    }

    public CSource append(String declaration) {
        text.append(declaration).append('\n');
        return this;
    }

    public String text() {
        return text.toString();
    }
}
