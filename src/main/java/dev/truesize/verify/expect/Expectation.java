package dev.truesize.verify.expect;

import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Item;
import dev.truesize.layout.objc.ObjCClassLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What the model says about the answers that come under one key.
 *
 * @param types what each name in the figures stands for: one type, or one in each of several files that are alike
 * @param requests what each type asks of the allocator
 * @param optional the types that a witness may leave out, which are then not compared
 * @param notes what to say if a witness gives these answers
 * @param diagnosis adds remarks to a measurement, which show where it differs
 */
record Expectation(
        String key,
        Map<String, List<Item>> types,
        Figures figures,
        Map<String, Long> requests,
        Set<String> optional,
        List<String> notes,
        Consumer<Figures> diagnosis) {

    /** The expectation for one Objective-C class. */
    static Expectation of(
            String key,
            ObjCClassLayout layout,
            Figures figures,
            long request,
            List<String> notes,
            Consumer<Figures> diagnosis) {
        return new Expectation(
                key,
                Map.of(layout.name(), item(layout)),
                figures,
                Map.of(layout.name(), request),
                Set.of(),
                notes,
                diagnosis);
    }

    static List<Item> item(ObjCClassLayout layout) {
        return List.of(Item.type(layout.name(), layout.declaration().location()));
    }

    /** This one, standing for the types of another file with the same key too. */
    Expectation alsoOf(Expectation twin) {
        Map<String, List<Item>> all = new HashMap<>(types);
        twin.types.forEach((name, items) -> all.merge(
                name,
                items,
                (known, more) ->
                        Stream.concat(known.stream(), more.stream()).distinct().toList()));
        return new Expectation(key, all, figures, requests, optional, notes, diagnosis);
    }
}
