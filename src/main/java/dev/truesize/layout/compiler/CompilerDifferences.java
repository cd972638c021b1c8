package dev.truesize.layout.compiler;

import static java.util.stream.Collectors.joining;

import dev.truesize.layout.Layouts;
import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.Basis;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.target.Shape;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says of each record how the other of clang and GCC would lay it out, where that is not the same. */
final class CompilerDifferences {
    private static final String ONLY_CLANGS =
            "the model lacks a rule for it, so these are clang's figures and not GCC's; name a file that GCC built with -g";

    private final Layouts own;
    private final Layouts other;
    private final IdentityHashMap<RecordType, Boolean> known = new IdentityHashMap<>();

    CompilerDifferences(Layouts own, Layouts other) {
        this.own = own;
        this.other = other;
    }

    /** A type that the model does not reproduce has only clang's figures, which are no more than a guess at GCC's. */
    NamedRecord mark(NamedRecord record) {
        if (own.basisOf(record.type()) == Basis.COMPILER) {
            return own.abi().sharesRulesWithParser()
                    ? record
                    : record.withCaveats(record.caveats().withGuesses(List.of(ONLY_CLANGS)));
        }
        return differs(record.type())
                ? record.withCaveats(record.caveats().withOtherCompiler(describe(record.type())))
                : record;
    }

    private boolean differs(CType type) {
        return !own.shapeOf(type).equals(other.shapeOf(type)) || differsInside(type);
    }

    private boolean differsInside(CType type) {
        if (!(type.innermost() instanceof RecordType record)) {
            return false;
        }
        Boolean differs = known.get(record);
        if (differs == null) {
            differs = firstDifference(record) != null;
            known.put(record, differs);
        }
        return differs;
    }

    private String describe(CType type) {
        Shape here = own.shapeOf(type);
        Shape there = other.shapeOf(type);
        return other.abi().compiler().family().title() + " lays it out differently: "
                + Stream.of(
                                here.size() == there.size()
                                        ? null
                                        : "sizeof is %s, not %s".formatted(there.size(), here.size()),
                                here.align() == there.align()
                                        ? null
                                        : "the alignment is %s, not %s".formatted(there.align(), here.align()),
                                firstDifference((RecordType) type.unaliased()))
                        .filter(Objects::nonNull)
                        .collect(joining("; "));
    }

    private @Nullable String firstDifference(RecordType record) {
        RecordLayout here = own.of(record);
        RecordLayout there = other.of(record);
        for (int i = 0; i < here.ofClass().bases().size(); i++) {
            BaseLayout base = here.ofClass().bases().get(i);
            long offset = there.ofClass().bases().get(i).offset();
            if (offset != base.offset() || differsInside(base.type())) {
                return "the base " + base.name()
                        + (offset == base.offset()
                                ? " differs inside"
                                : " is at %s, not %s".formatted(offset, base.offset()));
            }
        }
        for (int i = 0; i < here.fields().size(); i++) {
            FieldLayout placed = here.fields().get(i);
            FieldLayout twin = there.fields().get(i);
            Field field = placed.field();
            if (placed.bitOffset() != twin.bitOffset() && !field.isFiller()) {
                return "%s is at %s, not %s".formatted(field.label(), offset(twin), offset(placed));
            }
            if (placed.bitSize() != twin.bitSize() || differsInside(field.type())) {
                return field.label() + " differs inside";
            }
        }
        return null;
    }

    private static String offset(FieldLayout placed) {
        return placed.byteOffset() + (placed.field().isBitField() ? ":" + placed.bitOffset() % Byte.SIZE : "");
    }
}
