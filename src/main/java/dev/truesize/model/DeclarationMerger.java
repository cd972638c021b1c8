package dev.truesize.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Gathers what several files declare. A type from a header that they share is taken once for each form that it has.
 * The order of the files decides the order of the result, and nothing else.
 */
public final class DeclarationMerger {
    private final UnaryOperator<String> identity;
    private final Digest ofKnown = new Digest();
    private final List<NamedRecord> records = new ArrayList<>();

    /** Where in {@link #records} the forms of each definition are. */
    private final Map<String, List<Integer>> forms = new HashMap<>();

    private final Map<String, ObjCClass> classes = new LinkedHashMap<>();
    private final Set<Unread> unread = new LinkedHashSet<>();

    private final Map<String, Symbols.CFunction> functions = new LinkedHashMap<>();
    private final Map<String, Symbols.Constant> constants = new LinkedHashMap<>();
    private final Map<String, Symbols.Callback> callbacks = new LinkedHashMap<>();

    /** Implementations that lost to another of the same name. */
    private final Map<String, ObjCClass> rivals = new TreeMap<>();

    /** {@code identity} gives the same name to all the spellings of one file's path. */
    public DeclarationMerger(UnaryOperator<String> identity) {
        this.identity = identity;
    }

    public DeclarationMerger add(Declarations file) {
        Map<String, List<Integer>> added = new HashMap<>();
        Digest ofFile = new Digest();
        for (NamedRecord record : file.records()) {
            String key = record.name() + "@" + record.location().line()
                    + identity.apply(record.location().file());
            if (!mergeIntoKnownForm(record, ofFile, forms.getOrDefault(key, List.of()))) {
                added.computeIfAbsent(key, _ -> new ArrayList<>(1)).add(records.size());
                records.add(record);
            }
        }
        added.forEach((key, places) ->
                forms.computeIfAbsent(key, _ -> new ArrayList<>(1)).addAll(places));
        file.classes().forEach(this::add);
        unread.addAll(file.unread());
        file.symbols()
                .functions()
                .forEach(one -> functions.putIfAbsent(
                        one.name() + " " + one.symbol() + ofFile.ofSignature(one.signature()), one));
        file.symbols().constants().forEach(one -> constants.putIfAbsent(one.name() + " " + one.value(), one));
        file.symbols()
                .callbacks()
                .forEach(one -> callbacks.putIfAbsent(one.name() + ofFile.ofSignature(one.signature()), one));
        return this;
    }

    /** Of the classes that were not asked for, only the ancestors of the others are kept. */
    public Declarations result() {
        Set<String> needed = listedAndAncestors();
        List<Unread> left = new ArrayList<>(unread);
        for (ObjCClass rival : rivals.values()) {
            if (needed.contains(rival.name())) {
                left.add(new Unread.Type(
                        rival.names(),
                        rival.location(),
                        "a class of this name is in "
                                + requireNonNull(classes.get(rival.name())).location() + " too"));
            }
        }
        return new Declarations(
                records,
                classes.values().stream()
                        .filter(one -> needed.contains(one.name()))
                        .toList(),
                left,
                new Symbols(
                        List.copyOf(functions.values()),
                        List.copyOf(constants.values()),
                        List.copyOf(callbacks.values())));
    }

    /** Each file may add typedefs of its own to a shared record. */
    private boolean mergeIntoKnownForm(NamedRecord record, Digest ofFile, List<Integer> places) {
        for (int place : places) {
            NamedRecord known = records.get(place);
            if (ofKnown.ofType(known.type()).equals(ofFile.ofType(record.type()))) {
                records.set(
                        place,
                        known.withAliases(Stream.concat(known.aliases().stream(), record.aliases().stream())
                                .distinct()
                                .toList()));
                return true;
            }
        }
        return false;
    }

    private void add(ObjCClass next) {
        ObjCClass known = classes.get(next.name());
        if (known != null && known.clashesWith(next)) {
            boolean nextWins = next.location().compareTo(known.location()) < 0;
            ObjCClass loser = nextWins ? known : next;
            classes.put(next.name(), (nextWins ? next : known).withListed(known.listed() || next.listed()));
            rivals.put(loser.name() + loser.location(), loser);
        } else {
            classes.merge(next.name(), next, ObjCClass::merge);
        }
    }

    private Set<String> listedAndAncestors() {
        Set<String> needed = new HashSet<>();
        for (ObjCClass one : classes.values()) {
            ObjCClass next = one.listed() ? one : null;
            while (next != null && needed.add(next.name())) {
                next = classes.get(next.superclass());
            }
        }
        return needed;
    }
}
