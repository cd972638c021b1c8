package dev.truesize.model.print;

import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rewrites types so that their C needs no header: same members and attributes, with names of their own. */
public final class Standalone {
    private final String prefix;
    private final IdentityHashMap<CType, CType> known = new IdentityHashMap<>();
    private final IdentityHashMap<RecordType, Boolean> restatable = new IdentityHashMap<>();
    private final Map<String, Integer> names = new HashMap<>();

    /** Every tag and typedef gets this prefix. */
    public Standalone(String prefix) {
        this.prefix = prefix;
    }

    /** Whether plain C can say all that bears on this type's layout. */
    public boolean canRestate(CType type) {
        if (!(type.innermost() instanceof RecordType record)) {
            return type.innermost() != CType.Pointer.NARROW && !(type.innermost() instanceof CType.MemberPointer);
        }
        Boolean answer = restatable.get(record);
        if (answer == null) {
            answer = record.asClass().isPlain();
            for (Field field : record.fields()) {
                answer = answer && !field.sharesAddress() && canRestate(field.type());
            }
            restatable.put(record, answer);
        }
        return answer;
    }

    public CType of(CType type) {
        CType plain = known.get(type);
        if (plain == null) {
            plain = convert(type);
            known.put(type, plain);
        }
        return plain;
    }

    public Field of(Field field) {
        return field.withType(
                field.isAnonymousMember() && field.type().unaliased() instanceof RecordType anonymous
                        ? record(anonymous, null)
                        : of(field.type()));
    }

    private CType convert(CType type) {
        return switch (type) {
            case Scalar _, CType.BitInt _, CType.Complex _, CType.MemberPointer _ -> type;
            case RecordType bare
            when bare.isBareClass() -> {
                long size = Math.max(1, bare.attributes().aligned());
                yield bytes(size, size);
            }
            case CType.Pointer _ -> CType.Pointer.PLAIN;
            case CType.Vector vector -> new CType.Alias(fresh("vector"), vector, CType.NATURAL);
            case CType.ArrayOf array -> new CType.ArrayOf(of(array.element()), array.length(), array.flexible());
            case CType.Atomic atomic -> new CType.Atomic(of(atomic.value()));
            case CType.Alias alias -> realigned(alias.name(), of(alias.target()), alias.aligned());
            case CType.EnumType enumeration ->
                realigned("enumeration", of(enumeration.underlying().unaliased()), enumeration.aligned());
            case RecordType record -> record(record, fresh(Objects.requireNonNullElse(record.tag(), "unnamed")));

            case CType.Opaque opaque -> bytes(opaque.size(), opaque.align());
        };
    }

    private RecordType bytes(long size, long align) {
        return new RecordType(
                RecordType.Kind.STRUCT,
                fresh("opaque"),
                List.of(Field.of("bytes", CType.ArrayOf.sized(Scalar.UNSIGNED_CHAR, size))),
                new RecordType.Attributes(false, align, CType.NATURAL, false));
    }

    private RecordType record(RecordType record, @Nullable String tag) {
        List<Field> fields = new ArrayList<>();
        for (Field field : record.fields()) {
            fields.add(of(field));
        }
        return new RecordType(record.kind(), tag, fields, record.attributes());
    }

    private CType realigned(String name, CType target, long aligned) {
        return aligned == CType.NATURAL ? target : new CType.Alias(fresh(name), target, aligned);
    }

    private String fresh(String wanted) {
        String name = prefix + wanted.replaceAll("[^\\p{L}\\p{N}_]", "_");
        int uses = names.merge(name, 1, Integer::sum);
        return uses == 1 ? name : name + "__" + uses;
    }
}
