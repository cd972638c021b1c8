package dev.truesize.model.identity;

import static java.util.Objects.requireNonNull;

import dev.truesize.model.NamedRecord;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.JniFunction;
import dev.truesize.model.declared.Symbols;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.model.declared.Unread;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.model.swift.SwiftDeclaration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Gathers what several files declare. A type from a header that they share is taken once for each form that it has.
 * The order of the files decides the order of the result, and nothing else.
 */
public final class DeclarationMerger {
    private final UnaryOperator<String> identity;
    private final Digest ofKnown = new Digest();
    private final List<Form> records = new ArrayList<>();

    /** The forms of each type. The branches of an {@code #if} may define one type on different lines. */
    private final Map<Definition, List<Form>> forms = new HashMap<>();

    private final List<Optional<String>> files = new ArrayList<>();
    private final List<TypeDetails> details = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();

    private final Map<String, ObjCClass> classes = new LinkedHashMap<>();
    private final List<SwiftDeclaration> swiftTypes = new ArrayList<>();
    private final Set<Unread> unread = new LinkedHashSet<>();

    private final Map<String, Symbols.CFunction> functions = new LinkedHashMap<>();
    private final Map<String, Symbols.Constant> constants = new LinkedHashMap<>();
    private final Map<String, Symbols.Callback> callbacks = new LinkedHashMap<>();
    private final Map<String, Symbols.Variable> variables = new LinkedHashMap<>();
    private final Map<List<Object>, JniFunction> jni = new LinkedHashMap<>();

    /** Implementations that lost to another of the same name. */
    private final Map<String, ObjCClass> rivals = new TreeMap<>();

    private record Definition(String name, String file, int localLine) {}

    /** One way in which files see a definition. A macro can give it several. */
    private static final class Form {
        final List<Form> siblings;
        final BitSet seenBy = new BitSet();
        final long size;
        NamedRecord record;

        Form(NamedRecord record, long size, List<Form> siblings) {
            this.size = size;
            this.record = record;
            this.siblings = siblings;
        }
    }

    /** {@code identity} gives the same name to all the spellings of one file's path. */
    public DeclarationMerger(UnaryOperator<String> identity) {
        this.identity = identity;
    }

    public DeclarationMerger add(Declarations file) {
        add(Optional.empty(), file, _ -> 0);
        return this;
    }

    /**
     * Returns the records and classes that it kept of this file.
     *
     * @param fileName empty for declarations that are of no one source file
     * @param sizes the compiler's, as a flag can change a record's layout without changing its declaration
     */
    public Declarations add(Optional<String> fileName, Declarations file, ToLongFunction<NamedRecord> sizes) {
        List<NamedRecord> newRecords = new ArrayList<>();
        Digest ofFile = new Digest();
        for (NamedRecord record : file.records()) {
            if (add(record, sizes.applyAsLong(record), ofFile)) {
                newRecords.add(record);
            }
        }
        files.add(fileName);
        List<ObjCClass> newClasses = file.classes().stream().filter(this::add).toList();
        swiftTypes.addAll(file.swiftTypes());
        unread.addAll(file.unread());
        notes.addAll(file.notes());
        details.add(file.details());
        file.symbols()
                .functions()
                .forEach(one -> functions.putIfAbsent(
                        one.name() + " " + one.symbol() + ofFile.ofSignature(one.signature()), one));
        file.symbols().constants().forEach(one -> constants.putIfAbsent(one.name() + " " + one.value(), one));
        file.symbols()
                .callbacks()
                .forEach(one -> callbacks.putIfAbsent(one.name() + ofFile.ofSignature(one.signature()), one));
        file.symbols().variables().forEach(one -> variables.putIfAbsent(one.symbol() + " " + one.typeName(), one));
        file.symbols()
                .jni()
                .forEach(one ->
                        jni.putIfAbsent(List.of(one.name(), one.linkage(), ofFile.ofSignature(one.signature())), one));
        return new Declarations(newRecords, newClasses, List.of());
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
                records.stream().map(this::withItsFiles).toList(),
                classes.values().stream()
                        .filter(one -> needed.contains(one.name()))
                        .toList(),
                swiftTypes,
                left,
                new Symbols(
                        List.copyOf(functions.values()),
                        List.copyOf(constants.values()),
                        List.copyOf(callbacks.values()),
                        List.copyOf(variables.values()),
                        List.copyOf(jni.values())),
                List.copyOf(notes),
                TypeDetails.of(details));
    }

    private NamedRecord withItsFiles(Form form) {
        List<String> seenBy = form.siblings.stream().allMatch(other -> other.seenBy.equals(form.seenBy))
                ? List.of()
                : form.seenBy.stream()
                        .mapToObj(files::get)
                        .flatMap(Optional::stream)
                        .distinct()
                        .sorted()
                        .toList();
        return seenBy.isEmpty()
                ? form.record
                : form.record.withCaveats(form.record.caveats().withSeenBy(seenBy));
    }

    /** Returns true if no earlier file had the record in this form. Each file may add typedefs of its own to a shared record. */
    private boolean add(NamedRecord record, long size, Digest ofFile) {
        List<Form> siblings = forms.computeIfAbsent(
                new Definition(
                        record.name(),
                        identity.apply(record.location().file()),
                        record.role() == NamedRecord.Role.LOCAL
                                ? record.location().line()
                                : 0),
                _ -> new ArrayList<>(1));
        for (Form form : siblings) {
            NamedRecord known = form.record;
            if (!form.seenBy.get(files.size())
                    && form.size == size
                    && known.location().line() == record.location().line()
                    && ofKnown.ofDefinition(known).equals(ofFile.ofDefinition(record))) {
                form.record = known.withAliases(Stream.concat(known.aliases().stream(), record.aliases().stream())
                                .distinct()
                                .toList())
                        .withCaveats(record.caveats().isExact() ? record.caveats() : known.caveats());
                form.seenBy.set(files.size());
                return false;
            }
        }
        Form form = new Form(record, size, siblings);
        form.seenBy.set(files.size());
        siblings.add(form);
        records.add(form);
        return true;
    }

    /** Returns true if the class is new, or says at least as much as the earlier class of its name. */
    private boolean add(ObjCClass next) {
        ObjCClass known = classes.get(next.name());
        if (known != null && known.clashesWith(next)) {
            boolean nextWins = next.location().compareTo(known.location()) < 0;
            ObjCClass loser = nextWins ? known : next;
            classes.put(next.name(), (nextWins ? next : known).withListed(known.listed() || next.listed()));
            rivals.put(loser.name() + loser.location(), loser);
        } else if (known != null
                && known.isImplemented()
                && next.isImplemented()
                && !digest(known).equals(digest(next))) {
            classes.put(
                    next.name(),
                    (digest(known).compareTo(digest(next)) < 0 ? known : next)
                            .withListed(known.listed() || next.listed())
                            .withGuesses(
                                    List.of(
                                            "it is compiled more than once, with different ivars; name only the file or the flags that you mean")));
        } else {
            classes.merge(next.name(), next, ObjCClass::merge);
        }
        return known == null || next.knowledge().compareTo(known.knowledge()) >= 0;
    }

    private static String digest(ObjCClass one) {
        return Digest.ofClasses("", List.of(one));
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
