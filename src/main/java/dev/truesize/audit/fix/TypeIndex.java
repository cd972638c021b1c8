package dev.truesize.audit.fix;

import static java.util.Objects.requireNonNull;

import dev.truesize.layout.LaidOutType;
import dev.truesize.target.Target;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The types of one draft, by what stays the same while lines move. A type that loses or gains a member is another type. */
final class TypeIndex {
    private final Map<Id, LaidOutType> types = new HashMap<>();
    private final IdentityHashMap<LaidOutType, Id> ids = new IdentityHashMap<>();

    /**
     * What identifies a type in every draft.
     *
     * @param members sorted
     * @param namesake how many types before this one in its file agree with it in all else
     */
    record Id(String name, String file, Target target, List<String> members, int namesake) {}

    TypeIndex(Draft draft) {
        Map<Id, Integer> namesakes = new HashMap<>();
        draft.types().stream()
                .sorted(Comparator.<LaidOutType>comparingInt(
                                type -> type.location().line())
                        .thenComparing(type -> type.caveats().seenBy().toString()))
                .forEach(type -> {
                    Id id = identify(type, namesakes.merge(identify(type, 0), 1, Integer::sum) - 1);
                    types.put(id, type);
                    ids.put(type, id);
                });
    }

    /** {@code type} is one of this draft's. */
    Id idOf(LaidOutType type) {
        return requireNonNull(ids.get(type));
    }

    Optional<LaidOutType> find(Id id) {
        return Optional.ofNullable(types.get(id));
    }

    static List<String> labels(LaidOutType type) {
        return type.members().stream().map(member -> member.field().label()).toList();
    }

    private static Id identify(LaidOutType type, int namesake) {
        return new Id(
                type.name(),
                type.location().file(),
                type.target(),
                labels(type).stream().sorted().toList(),
                namesake);
    }
}
