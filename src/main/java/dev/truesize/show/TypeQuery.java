package dev.truesize.show;

import static java.util.Objects.requireNonNull;

import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Prediction;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.InputException;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which types {@code show} lists, and in which order.
 *
 * @param order null for that of the input
 * @param containing the name or glob of a type that they have to hold; null for any
 */
public record TypeQuery(
        @Nullable Order order, boolean withHoles, @Nullable String containing) {
    /** What types are sorted by. The largest figure comes first. */
    public enum Order {
        SIZE,
        /** The bytes between a type's own members. */
        HOLES,
        /** All bytes that hold no data, in nested types too. */
        PADDING,
        NAME;

        public static Order named(String name) {
            return Arrays.stream(values())
                    .filter(order -> order.name().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(
                            () -> InputException.unknown("order", name, List.of("size", "holes", "padding", "name")));
        }
    }

    public List<Prediction> apply(List<Prediction> predictions) {
        if (order == null && !withHoles && containing == null) {
            return predictions;
        }
        List<Holders> holders = predictions.stream().map(Holders::new).toList();
        List<Prediction> chosen = IntStream.range(0, predictions.size())
                .mapToObj(i -> apply(predictions.get(i), holders.get(i)))
                .toList();
        if (containing != null && holders.stream().noneMatch(one -> one.met)) {
            new Selection(List.of(containing), false)
                    .requireMatches(predictions.stream()
                            .flatMap(prediction -> prediction.verifiedTypes().stream())
                            .flatMap(type -> type.names().stream())
                            .toList());
        }
        return chosen;
    }

    private Prediction apply(Prediction prediction, Holders holders) {
        List<NamedRecord> records = new ArrayList<>();
        List<ObjCClass> listed = new ArrayList<>();
        Map<SwiftName, SwiftDeclaration> swiftTypes = new LinkedHashMap<>();
        for (LaidOutType type : choose(prediction.types(), holders)) {
            switch (type) {
                case LaidOutRecord record -> records.add(record.declaration());
                case LaidOutObjCClass objc -> listed.add(objc.declaration());
                case LaidOutSwiftType swift ->
                    swiftTypes.put(swift.declaration().name(), swift.declaration());
            }
        }
        prediction
                .declarations()
                .swiftTypes()
                .forEach(one -> swiftTypes.putIfAbsent(one.name(), one.withListed(false)));
        Set<String> names = listed.stream().map(ObjCClass::name).collect(Collectors.toSet());
        Stream<ObjCClass> ancestors = prediction.declarations().classes().stream()
                .filter(one -> !names.contains(one.name()))
                .map(one -> one.withListed(false));
        Declarations left = prediction
                .declarations()
                .withRecords(records)
                .withSwiftTypes(List.copyOf(swiftTypes.values()))
                .withClasses(Stream.concat(listed.stream(), ancestors).toList());
        return Prediction.of(
                prediction.layouts(),
                prediction.allocator(),
                left.isEmpty() ? left.plus(List.of(), List.of(noteOfNoType(prediction))) : left,
                prediction.classes().assumptions());
    }

    /** Whether a query has taken all the types out of this prediction. */
    static boolean leftNoType(Prediction prediction) {
        return prediction.declarations().notes().contains(noteOfNoType(prediction));
    }

    private static String noteOfNoType(Prediction prediction) {
        return "no type on " + prediction.target() + " is of the kind that was asked for.";
    }

    private List<LaidOutType> choose(List<LaidOutType> types, Holders holders) {
        Comparator<LaidOutType> comparator =
                switch (order) {
                    case null -> (_, _) -> 0;
                    case SIZE -> largestFirst(TypeQuery::usedSize);
                    case HOLES -> largestFirst(TypeQuery::holes);
                    case PADDING -> largestFirst(TypeQuery::padding);
                    case NAME -> Comparator.comparing(type -> type.name().replaceFirst("^(struct|union|class) ", ""));
                };
        return types.stream()
                .filter(type -> (containing == null || holders.holds(type)) && (!withHoles || holes(type) > 0))
                .sorted(comparator)
                .toList();
    }

    /** Measures each type once, as a figure may take a walk over the type. */
    private static Comparator<LaidOutType> largestFirst(ToLongFunction<LaidOutType> figure) {
        IdentityHashMap<LaidOutType, Long> figures = new IdentityHashMap<>();
        return Comparator.comparingLong(type -> -figures.computeIfAbsent(type, figure::applyAsLong));
    }

    private static long usedSize(LaidOutType type) {
        return switch (type) {
            case LaidOutRecord _ -> type.size();
            case LaidOutObjCClass objc -> objc.layout().size();
            case LaidOutSwiftType swift -> swift.usedSize();
        };
    }

    private static long holes(LaidOutType type) {
        return type.parts().stream()
                .filter(part -> part.bitSize() > 0)
                .mapToLong(part -> Math.max(0, part.bitOffset() - part.freeBit()))
                .sum();
    }

    private static long padding(LaidOutType type) {
        return switch (type) {
            case LaidOutRecord record -> type.layouts().paddingBits(record.record());
            case LaidOutObjCClass objc -> holes(type) + objc.paddingBitsInsideIvars();
            case LaidOutSwiftType swift -> swift.paddingBits();
        };
    }

    /** Tells the types that hold the wanted one by value, at any depth, as a member or a base. */
    private final class Holders {
        private final Selection wanted = new Selection(containing == null ? List.of() : List.of(containing), false);
        private final Set<String> tags;
        private final IdentityHashMap<RecordType, Boolean> known = new IdentityHashMap<>();
        boolean met;

        Holders(Prediction prediction) {
            this.tags = prediction.declarations().records().stream()
                    .filter(record -> record.record().tag() != null && wanted.takes(record.names(), false))
                    .map(record -> requireNonNull(record.record().tag()))
                    .collect(Collectors.toSet());
        }

        boolean holds(LaidOutType type) {
            return switch (type) {
                case LaidOutRecord record -> holds(record.record());
                case LaidOutObjCClass _ ->
                    type.members().stream()
                            .anyMatch(member -> isOrHolds(member.field().type()));
                case LaidOutSwiftType swift ->
                    swift.heldTypes().stream()
                            .flatMap(held -> held.spellings().stream())
                            .anyMatch(this::isWanted);
            };
        }

        private boolean holds(RecordType record) {
            Boolean holds = known.get(record);
            if (holds == null) {
                holds = record.fields().stream()
                                .anyMatch(field -> isWanted(field.typeName()) || isOrHolds(field.type()))
                        || record.asClass().bases().stream().anyMatch(base -> isOrHolds(base.type()));
                known.put(record, holds);
            }
            return holds;
        }

        boolean isOrHolds(CType type) {
            return switch (type) {
                case CType.Alias alias -> isWanted(alias.name()) || isOrHolds(alias.target());
                case CType.ArrayOf array -> isOrHolds(array.element());
                case CType.Atomic atomic -> isOrHolds(atomic.value());
                case RecordType record ->
                    (record.tag() != null
                                    && (tags.contains(record.tag())
                                            || isWanted(record.tag())
                                            || isWanted(CSyntax.spell(record))))
                            || holds(record);
                default -> false;
            };
        }

        private boolean isWanted(String name) {
            boolean matches = !name.endsWith("*") && wanted.takes(List.of(name), false);
            met |= matches;
            return matches;
        }
    }
}
