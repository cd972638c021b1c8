package dev.truesize.read;

import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.input.SourceFile;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Prediction;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Symbols;
import dev.truesize.model.declared.Unread;
import dev.truesize.target.Target;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The one way by which the losses of a reading enter a job's account: all that is unread, each type that is not exact
 * or has several layouts, and each named file or target that gave nothing. A job adds only what its own comparing left out.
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
        enterEmptyFiles(readings, Declarations::isEmpty, Account.Origin.NAMED);
    }

    /** A header that declares nothing of use loses nothing of the job's own subject, so it fails only a strict run. */
    public void enterUnusedReferences(List<Reading> readings) {
        enterEmptyFiles(
                readings,
                declared -> declared.isEmpty() && declared.symbols().equals(Symbols.NONE),
                Account.Origin.FOUND);
    }

    /** For a job that looks types up by name, as {@code check} does. Only the types that it {@code used} can be missed. */
    public void enterReference(Reading reading, Set<String> used) {
        enterLosses(reading, names -> !Collections.disjoint(names, used));
    }

    private void enterLosses(Reading reading, Predicate<List<String>> matters) {
        Target target = reading.target();
        Declarations declared = reading.declarations();
        boolean onlySwift = !declared.isEmpty()
                && declared.count() == declared.listedSwiftTypes().size();
        if (!onlySwift) {
            account.followed(target, reading.abi().compiler());
        }
        for (Unread unread : declared.unread()) {
            if (!(unread instanceof Unread.Type type) || matters.test(type.names())) {
                account.omitted(Item.of(unread), target, originOf(unread), unread.reason());
            }
        }

        for (LayoutConflict conflict : LayoutConflict.allIn(reading)) {
            NamedRecord first = conflict.first();
            if (matters.test(first.names())) {
                account.omitted(
                        Item.trueFiguresOf(first.name(), first.location()),
                        target,
                        Account.Origin.FOUND,
                        conflict.describe());
            }
        }
        List<NamedRecord> guessed = declared.records().stream()
                .filter(record -> !record.caveats().isExact())
                .toList();
        // All classes are laid out, as a class inherits the guesses of its ancestors.
        for (LaidOutType type : Prediction.of(reading.abi(), null, declared.withRecords(guessed))
                .types()) {
            if (!type.caveats().isExact() && matters.test(type.names())) {
                account.omitted(
                        Item.trueFiguresOf(type.name(), type.location()),
                        target,
                        Account.Origin.FOUND,
                        type.caveats().inexactBecause());
            }
        }
    }

    /** A member of a named archive was found, as a file in a named folder is. */
    private Account.Origin originOf(Unread unread) {
        return Account.Origin.namedIf(
                unread instanceof Unread.Type
                        ? namesTypes
                        : unread instanceof Unread.File
                                && namedPaths.contains(unread.location().file()));
    }

    /** Where types are named, a file is only a place to look for them, and need not have any. */
    private void enterEmptyFiles(List<Reading> readings, Predicate<Declarations> isEmpty, Account.Origin origin) {
        Map<String, List<Declarations>> byFile = readings.stream()
                .flatMap(reading -> reading.files().stream())
                .collect(Collectors.groupingBy(
                        SourceFile::name, Collectors.mapping(SourceFile::declarations, Collectors.toList())));
        for (String path : namedPaths) {
            List<Declarations> declared = byFile.get(path);
            if (!namesTypes && declared != null && declared.stream().allMatch(isEmpty)) {
                account.omitted(
                        Item.of(Item.Kind.FILE, path),
                        null,
                        origin,
                        declared.stream().allMatch(one -> one.unread().isEmpty())
                                ? "no struct, union or class is defined in it"
                                : "none of its types could be read");
            }
        }
    }
}
