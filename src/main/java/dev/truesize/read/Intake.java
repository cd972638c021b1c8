package dev.truesize.read;

import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.input.SourceFile;
import dev.truesize.layout.Prediction;
import dev.truesize.model.Caveats;
import dev.truesize.model.Declarations;
import dev.truesize.model.Location;
import dev.truesize.model.Unread;
import dev.truesize.target.Target;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The one way by which the losses of a reading enter a job's account: all that is unread, each type that is not exact,
 * and each named file or target that gave nothing. A job adds only what its own comparing left out.
 */
public final class Intake {
    private final Account account;
    private final boolean namesTypes;
    private final Set<String> namedPaths = new LinkedHashSet<>();

    public Intake(ReadRequest request, Account account) {
        this.account = account;
        this.namesTypes = !request.selection().globs().isEmpty();
        for (Input input : request.inputs()) {
            namedPaths.add(
                    switch (input) {
                        case Input.AtPath at -> at.path().toString();
                        case Input.Text text -> text.name();
                    });
        }
    }

    /** For a job that is about every type that it reads. {@code targets} says who chose the readings' targets. */
    public void enterSubject(List<Reading> readings, Account.Origin targets) {
        for (Reading reading : readings) {
            enterLosses(reading, _ -> true);
            if (reading.declarations().isEmpty()) {
                Target target = reading.target();
                account.omitted(Item.of(Item.Kind.TARGET, target.name()), target, targets, "no type was read for it");
            }
        }
        enterEmptyFiles(readings);
    }

    /** For a job that looks types up by name, as {@code check} does. Only the types that it {@code used} can be missed. */
    public void enterReference(Reading reading, Set<String> used) {
        enterLosses(reading, names -> !Collections.disjoint(names, used));
    }

    private void enterLosses(Reading reading, Predicate<List<String>> matters) {
        Target target = reading.target();
        Declarations declared = reading.declarations();
        for (Unread unread : declared.unread()) {
            if (!(unread instanceof Unread.Type type) || matters.test(type.names())) {
                account.omitted(Item.of(unread), target, originOf(unread), unread.reason());
            }
        }
        declared.records().stream()
                .filter(record -> record.listed() && matters.test(record.names()))
                .forEach(record -> enterGuesses(record.name(), record.location(), record.caveats(), target));
        // A class inherits the guesses of its ancestors, which only its layout knows.
        Prediction.of(reading.abi(), null, declared.withRecords(List.of())).classes().listed().stream()
                .filter(one -> matters.test(one.declaration().names()))
                .forEach(one -> enterGuesses(one.name(), one.declaration().location(), one.caveats(), target));
    }

    private Account.Origin originOf(Unread unread) {
        return Account.Origin.namedIf(unread instanceof Unread.Type && namesTypes);
    }

    private void enterGuesses(String type, Location location, Caveats caveats, Target target) {
        if (!caveats.isExact()) {
            account.omitted(Item.trueFiguresOf(type, location), target, Account.Origin.FOUND, caveats.inexactBecause());
        }
    }

    /** Where types are named, a file is only a place to look for them, and need not have any. */
    private void enterEmptyFiles(List<Reading> readings) {
        Map<String, List<Declarations>> byFile = readings.stream()
                .flatMap(reading -> reading.files().stream())
                .collect(Collectors.groupingBy(
                        SourceFile::name, Collectors.mapping(SourceFile::declarations, Collectors.toList())));
        for (String path : namedPaths) {
            List<Declarations> declared = byFile.get(path);
            if (!namesTypes && declared != null && declared.stream().allMatch(Declarations::isEmpty)) {
                account.omitted(
                        Item.of(Item.Kind.FILE, path),
                        null,
                        Account.Origin.NAMED,
                        declared.stream().allMatch(one -> one.unread().isEmpty())
                                ? "no struct, union or class is defined in it"
                                : "none of its types could be read");
            }
        }
    }
}
