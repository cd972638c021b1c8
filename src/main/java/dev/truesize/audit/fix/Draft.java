package dev.truesize.audit.fix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truesize.advice.Advice;
import dev.truesize.advice.Saving;
import dev.truesize.layout.LaidOutType;
import dev.truesize.model.declared.Unread;
import dev.truesize.model.use.Fact;
import dev.truesize.model.use.OrderFacts;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The project, read with some files in a new form.
 *
 * @param texts those files, with a character for each byte, by real path
 */
public record Draft(Map<Path, String> texts, List<Advice> advice, List<Reading> readings) {
    String text(Path file) {
        return texts.containsKey(file) ? texts.get(file) : new String(UserFiles.bytes(file), ISO_8859_1);
    }

    List<LaidOutType> types() {
        return advice.stream()
                .flatMap(one -> one.savings().stream())
                .map(Saving::now)
                .toList();
    }

    boolean followsClang(Target target) {
        return readings.stream()
                .anyMatch(reading ->
                        reading.target().equals(target) && reading.abi().sharesRulesWithParser());
    }

    Stream<OrderFacts> facts() {
        return readings.stream().map(Reading::orderFacts);
    }

    <F extends Fact> Stream<F> factsOf(Class<F> kind) {
        return facts().flatMap(some -> some.uses().stream())
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    List<String> unreadFiles() {
        return readings.stream()
                .flatMap(reading -> reading.declarations().unread().stream())
                .filter(Unread.File.class::isInstance)
                .map(unread -> unread.location().file())
                .distinct()
                .toList();
    }

    /** The changed files once these plans, none of which lies inside another, are carried out too. */
    Map<Path, String> textsAfter(List<Plan> plans) {
        Map<Path, String> changed = new HashMap<>(texts);
        plans.stream()
                .flatMap(plan -> plan.lists().stream())
                .collect(Collectors.groupingBy(Initialisers.Edit::file))
                .forEach((file, edits) -> {
                    String before = text(file);
                    char[] after = before.toCharArray();
                    edits.forEach(edit -> edit.apply(before, after));
                    changed.put(file, new String(after));
                });
        plans.stream()
                .collect(Collectors.groupingBy(Plan::file))
                .forEach((file, own) -> changed.put(
                        file, MovedText.of(changed.containsKey(file) ? changed.get(file) : text(file), own)));
        return changed;
    }
}
