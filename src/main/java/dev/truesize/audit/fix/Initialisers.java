package dev.truesize.audit.fix;

import dev.truesize.model.use.Body;
import dev.truesize.model.use.InitialiserList;
import dev.truesize.model.use.InitialiserList.Slot;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The constructors' initialiser lists of a draft, which have to follow their classes into a new order. */
final class Initialisers {
    private final Map<Body.Key, List<InitialiserList>> byType;

    /** A list, and the present position of each of its initialisers, in the new order. */
    record Edit(InitialiserList.Movable list, List<Integer> order) {
        Path file() {
            return fileOf(list);
        }

        /** The list keeps its length, so every offset outside it still holds. */
        void apply(String before, char[] after) {
            List<Slot> slots = list.slots();
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < slots.size(); i++) {
                Slot place = slots.get(i);
                Slot comer = slots.get(order.get(i));
                text.append(before, comer.start(), comer.end())
                        .append(before, place.end(), place.remarkStart())
                        .append(before, comer.remarkStart(), comer.remarkEnd())
                        .append(
                                before,
                                place.remarkEnd(),
                                i + 1 < slots.size() ? slots.get(i + 1).start() : place.remarkEnd());
            }
            text.getChars(0, text.length(), after, slots.getFirst().start());
        }
    }

    Initialisers(Draft draft) {
        // A header that was named is the user's, though a file that only includes it cannot tell.
        Map<Body.Key, List<InitialiserList>> byPlace = draft.facts()
                .flatMap(facts -> facts.initialiserLists().stream())
                .distinct()
                .collect(Collectors.groupingBy(
                        list -> list.constructor().place(), LinkedHashMap::new, Collectors.toList()));
        this.byType = byPlace.values().stream()
                .flatMap(readings -> readings.stream()
                        .filter(InitialiserList.Movable.class::isInstance)
                        .findFirst()
                        .map(list -> List.of(unlessReadOnly(list)))
                        .orElse(readings)
                        .stream())
                .collect(Collectors.groupingBy(list -> list.constructor().type()));
    }

    /** The lists of a class that cannot be rewritten. */
    List<InitialiserList.Fixed> fixed(Body body) {
        return listsOf(body, InitialiserList.Fixed.class);
    }

    /** What changes in the lists of a class whose pieces come in this order. */
    List<Edit> edits(Body body, List<Integer> pieces) {
        int[] positions = new int[pieces.size()];
        IntStream.range(0, pieces.size()).forEach(position -> positions[pieces.get(position)] = position);
        List<Edit> edits = new ArrayList<>();
        for (InitialiserList.Movable list : listsOf(body, InitialiserList.Movable.class)) {
            List<Integer> members = list.members();
            List<Integer> present = IntStream.range(0, members.size()).boxed().toList();
            List<Integer> order = present.stream()
                    .sorted(Comparator.<Integer>comparingInt(i -> positions[body.pieceAt(members.get(i))])
                            .thenComparing(members::get))
                    .toList();
            if (!order.equals(present)) {
                edits.add(new Edit(list, order));
            }
        }
        return edits;
    }

    private <L extends InitialiserList> List<L> listsOf(Body body, Class<L> kind) {
        return byType.getOrDefault(body.key(), List.of()).stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    private static InitialiserList unlessReadOnly(InitialiserList list) {
        return UserFiles.isReadOnly(fileOf(list))
                ? new InitialiserList.Fixed(list.constructor(), list.members(), "is in a read-only file")
                : list;
    }

    private static Path fileOf(InitialiserList list) {
        return Path.of(list.constructor().place().path());
    }
}
