package dev.truesize.audit.advice;

import dev.truesize.layout.Prediction;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Caveats;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Range;
import dev.truesize.target.Target;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record or a class on one target, as an audit sees it. */
public sealed interface AuditedType permits AuditedRecord, AuditedObjCClass {
    Prediction prediction();

    /** Every name that a user might call it by, its own first. */
    List<String> names();

    Location location();

    Caveats caveats();

    /** Its own members: a record's as declared, and a class's in memory order. */
    List<FieldLayout> members();

    /** {@code sizeof} or {@code class_getInstanceSize}. Under a superclass of unknown size, that of its own ivars. */
    long size();

    /** What the allocator is asked for; empty if that is unknown. */
    OptionalLong request();

    /** The bytes that hold members, inherited ones included. */
    long memberBytes();

    /** The largest size that it can have, given its alignment, inside a block of this many bytes. */
    long largestSizeIn(long block);

    /** What the allocator would be asked for if it had this size. */
    long requestFor(long size);

    /** Whether data goes on past its end: it ends in {@code T[]}, {@code T[0]}, or a record that does. */
    boolean isOpenEnded();

    /** The same type, laid out again by the model with its members in this order. */
    AuditedType reordered(List<Integer> order);

    static List<AuditedType> allOf(Prediction prediction) {
        IdentityHashMap<CType, NamedRecord> definitions = new IdentityHashMap<>();
        prediction.declarations().records().forEach(record -> definitions.put(record.record(), record));
        return Stream.<AuditedType>concat(
                        prediction.listedRecords().stream()
                                .map(record -> new AuditedRecord(
                                        prediction.forRecord(record),
                                        record,
                                        type -> Optional.ofNullable(definitions.get(type)))),
                        prediction.classes().listed().stream().map(layout -> new AuditedObjCClass(prediction, layout)))
                .toList();
    }

    default String name() {
        return names().getFirst();
    }

    /** Whether the model lacks the rules that laid it out, and so can predict no other order. A C union needs none. */
    default boolean isBeyondTheModel() {
        return caveats().otherLanguage()
                || (this instanceof AuditedRecord one
                        && one.record().record().stored() != null
                        && !one.record().record().isUnion());
    }

    default Target target() {
        return prediction().target();
    }

    /** The block behind one instance; null if its size or the allocator is unknown. */
    default @Nullable Range block() {
        return request().isPresent() ? prediction().block(request().getAsLong()) : null;
    }
}
