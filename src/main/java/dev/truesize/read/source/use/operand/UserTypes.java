package dev.truesize.read.source.use.operand;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXBaseSpecifier;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TemplateRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeRef;
import static dev.truesize.jextract.libclang.Index_h.CXType_Atomic;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static java.util.stream.Collectors.joining;

import dev.truesize.model.Graphs;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.type.FigureReader;
import dev.truesize.target.Shape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the user's records in clang's types, and logs what each holds and points to when it is first met. */
public final class UserTypes {
    private static final Set<String> ATOMICS = Set.of("atomic", "atomic_ref");

    private final UseLog log;
    private final FigureReader figures = new FigureReader();
    private final Map<Long, List<String>> mentions = new HashMap<>();
    private final Map<Long, String> shapes = new HashMap<>();
    private final Map<Long, String> ids = new HashMap<>();
    private final Set<String> classes = new HashSet<>();
    private final Set<Long> met = new HashSet<>();
    private final List<ClangType> defined = new ArrayList<>();
    private final Map<String, String> templateNames = new LinkedHashMap<>();
    private final Deque<ClangType> undescribed = new ArrayDeque<>();

    public UserTypes(UseLog log) {
        this.log = log;
    }

    public static boolean isUsers(Cursor declaration) {
        Cursor written = declaration.pattern();
        return !written.isInSystemHeader() && !written.place().path().isEmpty();
    }

    /** All instantiations of a template share its text, and so its id. */
    public String id(Cursor record) {
        return ids.computeIfAbsent(record.identity(), _ -> {
            String id = record.pattern().usr();
            if (record.isClassTemplate()) {
                templateNames.put(id, record.name());
            }
            return id;
        });
    }

    /** The record that declares a member, and any around that one as long as it is anonymous. */
    public List<String> ownersOf(Cursor member) {
        List<String> owners = new ArrayList<>();
        Cursor owner = member;
        do {
            owner = owner.parent();
            if (isUsers(owner)) {
                owners.add(id(owner));
            }
        } while (owner.isAnonymousMember());
        return owners;
    }

    /** Logs that a member stays on its side of these others, as code might notice if it did not. */
    public void keepSequence(Cursor member, List<Cursor> others, String reason, Cursor where) {
        keepSequence(member, others, Use.Grade.DOUBT, reason, where);
    }

    public void keepSequence(Cursor member, List<Cursor> others, Use.Grade grade, String reason, Cursor where) {
        sequence(member, others, grade, reason, where).ifPresent(log::add);
    }

    public void keepIfAssigned(Cursor member, List<Cursor> others, String reason) {
        sequence(member, others, Use.Grade.DOUBT, reason, member)
                .map(TypeFact.IfAssigned::new)
                .ifPresent(log::add);
    }

    private Optional<TypeFact.Sequence> sequence(
            Cursor member, List<Cursor> others, Use.Grade grade, String reason, Cursor where) {
        String label = Syntax.label(member);
        List<String> labels = others.stream()
                .filter(other -> other.identity() != member.identity())
                .map(Syntax::label)
                .distinct()
                .toList();
        List<String> owners = ownersOf(member);
        if (owners.size() > 1 && others.stream().anyMatch(other -> other.identity() != member.identity())) {
            log.breaks(owners.subList(0, owners.size() - 1), Use.Extent.ITSELF, "is initialised in order", where);
        }
        return labels.isEmpty() || owners.isEmpty()
                ? Optional.empty()
                : Optional.of(new TypeFact.Sequence(owners.getLast(), label, labels, grade, reason, where.location()));
    }

    /** The records that a value of this type is, or its Objective-C class. A system's template is taken to hold its arguments. */
    public List<String> held(ClangType type) {
        ClangType plain = plain(type);
        if (!plain.is(CXType_Record())) {
            return ObjCTypes.isObject(plain)
                    ? List.of()
                    : classOf(plain).stream().toList();
        }
        return isUsers(plain.declaration())
                ? mentioned(plain)
                : Records.argumentsOf(plain.declaration())
                        .flatMap(one -> held(one).stream())
                        .distinct()
                        .toList();
    }

    /** The records and Objective-C classes that a type is, points to, or takes as a function. */
    public List<String> mentioned(ClangType type) {
        noteIfAtomic(type.innermost());
        ClangType plain = plain(type);
        List<String> known = mentions.get(plain.identity());
        if (known == null) {
            known = plain.is(CXType_Record()) && isUsers(plain.declaration())
                    ? List.of(meet(plain))
                    : Stream.concat(classOf(plain).stream(), partsOf(plain).flatMap(part -> mentioned(part).stream()))
                            .distinct()
                            .toList();
            mentions.put(plain.identity(), known);
        }
        return known;
    }

    private Optional<String> classOf(ClangType type) {
        Optional<String> id = ObjCTypes.classOf(type)
                .map(this::id)
                .or(() -> Optional.of(TypeFact.ANY_OBJECT).filter(_ -> ObjCTypes.isObject(type)));
        id.ifPresent(classes::add);
        return id;
    }

    /** Those of {@link #mentioned} that matter to a framework, which only sends messages to an object. */
    public List<String> recordsIn(ClangType type) {
        return mentioned(type).stream().filter(id -> !classes.contains(id)).toList();
    }

    /** The others. */
    public List<String> classesIn(ClangType type) {
        return mentioned(type).stream().filter(classes::contains).toList();
    }

    /** Those that a function's type mentions, and those of the class of a method. */
    public List<String> mentionedBy(Cursor declaration) {
        return Stream.concat(
                        Stream.of(declaration), Stream.of(declaration.parent()).filter(Cursor::isRecord))
                .flatMap(one -> (isUsers(declaration) ? mentioned(one.type()) : recordsIn(one.type())).stream())
                .distinct()
                .toList();
    }

    /** The records whose size this expression takes. A figure below a record's size is that of a pointer, or an alignment. */
    public List<String> sizedBy(Cursor sizeOf) {
        return sizeOf.children().stream()
                .flatMap(operand -> operand.is(CXCursor_TemplateRef())
                        ? Stream.of(operand.referenced())
                                .filter(Cursor::isClassTemplate)
                                .filter(UserTypes::isUsers)
                                .map(this::id)
                        : held(operand.type()).stream()
                                .filter(_ -> Syntax.constant(sizeOf).orElse(Long.MAX_VALUE)
                                        >= measure(operand.type()).size()))
                .distinct()
                .toList();
    }

    /**
     * The records of this size, or smaller if they may be held, and the templates, that may be arguments of an
     * instantiation. Its USR names each.
     */
    public List<String> argumentsOfSize(Cursor instance, long bytes, boolean mayBeHeld) {
        List<String> words = List.of(instance.usr().split("[^\\p{L}\\w]+"));
        Stream<String> records = defined.stream()
                .filter(record -> record.declaration().isNameless()
                        || words.contains(record.declaration().name()))
                .filter(record -> mayBeHeld
                        ? measure(record).size() <= bytes
                        : measure(record).size() == bytes)
                .map(record -> id(record.declaration()));
        Stream<String> templates = templateNames.keySet().stream()
                .filter(id -> instance.usr().contains("@" + templateNames.get(id) + ">"));
        return Stream.concat(records, templates).distinct().toList();
    }

    /** Such as {@code std::allocator} and {@code std::in_place_t}, which come beside the values. */
    public boolean isEmptyLibraryClass(ClangType type) {
        return type.canonical().is(CXType_Record())
                && !isUsers(type.canonical().declaration())
                && measure(type).size() == 1;
    }

    /** Those of {@link #all} that may declare no constructor, and so take values in the order of their members. */
    public List<String> aggregates() {
        return allBut(Records::hasConstructor);
    }

    public List<String> allBut(Predicate<ClangType> isExcepted) {
        Set<String> excepted = defined.stream()
                .filter(isExcepted)
                .map(record -> id(record.declaration()))
                .collect(Collectors.toSet());
        return all().stream().filter(type -> !excepted.contains(type)).toList();
    }

    /** Every record and template that has been met, and every class. */
    public List<String> all() {
        return Stream.of(
                        defined.stream().map(record -> id(record.declaration())),
                        templateNames.keySet().stream(),
                        Stream.of(TypeFact.ANY_OBJECT))
                .flatMap(some -> some)
                .distinct()
                .toList();
    }

    private void noteIfAtomic(ClangType type) {
        if (type.is(CXType_Atomic())) {
            usedAtomically(type.atomicValue());
        } else if (type.is(CXType_Record())
                && !mentions.containsKey(type.identity())
                && ATOMICS.contains(type.declaration().name())) {
            Records.argumentsOf(type.declaration()).forEach(this::usedAtomically);
        }
    }

    /** Even the alignment of {@code std::atomic<T>} rests on the size of {@code T}. */
    public void noteIfAtomicIsMeasured(Cursor sizeOf) {
        sizeOf.children(CXCursor_TypeRef())
                .forEach(named -> noteIfAtomic(named.type().innermost()));
        if (sizeOf.children(CXCursor_TemplateRef()).stream().anyMatch(one -> ATOMICS.contains(one.name()))) {
            sizeOf.children(CXCursor_TypeRef()).forEach(argument -> usedAtomically(argument.type()));
        }
    }

    /** An object of another size may need a lock, and a library to link with. */
    public void usedAtomically(ClangType object) {
        if (plain(object).is(CXType_Record())) {
            log.add(new Use(
                    held(object),
                    Use.Extent.HELD,
                    Use.Grade.DOUBT,
                    "is read and written atomically, in a way that depends on its size",
                    plain(object).declaration().location()));
        }
    }

    private static ClangType plain(ClangType type) {
        ClangType inner = type.innermost();
        return inner.is(CXType_Atomic()) ? plain(inner.atomicValue()) : inner;
    }

    private static Stream<ClangType> partsOf(ClangType type) {
        if (type.is(CXType_Record())) {
            return Records.argumentsOf(type.declaration());
        }
        if (Syntax.isOffset(type)) {
            return Stream.of(type.memberOf(), type.pointee());
        }
        if (type.isFunction()) {
            return Stream.concat(Stream.of(type.result()), type.parameters().stream());
        }
        return Syntax.isPointer(type) || Syntax.isReference(type) ? Stream.of(type.pointee()) : Stream.empty();
    }

    private String meet(ClangType record) {
        if (met.add(record.declaration().identity()) && record.declaration().isDefinition()) {
            undescribed.add(record);
            defined.add(record);
        }
        return id(record.declaration());
    }

    /** Logs the parts of the next record that was met, and returns that record. */
    public Optional<ClangType> describeNext() {
        Optional<ClangType> next = Optional.ofNullable(undescribed.poll());
        next.ifPresent(record -> {
            String outer = id(record.declaration());
            Records.basesOf(record)
                    .filter(base -> isUsers(base.declaration()))
                    .forEach(base -> log.add(new TypeFact.Derivation(outer, id(base.declaration()))));
            for (String base : templatesOfBases(record)) {
                log.add(new TypeFact.Derivation(outer, base));
                log.add(new TypeFact.Containment(outer, base, true));
            }
            Stream.concat(record.fields().stream().map(Cursor::type), Records.basesOf(record))
                    .forEach(part -> notePart(outer, part));
        });
        return next;
    }

    /** Logs that a record or a class has a member or a base of this type. */
    public void notePart(String outer, ClangType part) {
        List<String> held = held(part);
        mentioned(part).forEach(inner -> log.add(new TypeFact.Containment(outer, inner, held.contains(inner))));
    }

    /** The user's templates among the bases that depend on a template's arguments, such as {@code Base<T>}. */
    private List<String> templatesOfBases(ClangType record) {
        return Graphs.reachable(
                        List.of(record.declaration().pattern()),
                        template -> template.definition().children(CXCursor_CXXBaseSpecifier()).stream()
                                .filter(base -> Syntax.isDependent(base.type()))
                                .flatMap(base -> base.children(CXCursor_TemplateRef()).stream())
                                .map(Cursor::referenced)
                                .filter(UserTypes::isUsers)
                                .toList())
                .stream()
                .skip(1)
                .map(this::id)
                .toList();
    }

    /** Only bases that are written as such count: the arguments of a template may be anything. */
    public boolean inherits(ClangType derived, ClangType base) {
        return derived.is(CXType_Record())
                && derived.declaration().children(CXCursor_CXXBaseSpecifier()).stream()
                        .map(direct -> direct.type().canonical())
                        .anyMatch(direct -> isSame(direct, base) || inherits(direct, base));
    }

    public boolean isSame(ClangType one, ClangType other) {
        return shape(one).equals(shape(other));
    }

    /** A type without its qualifiers and array bounds, as text that is the same in every file. */
    public String shape(ClangType type) {
        ClangType plain = plain(type);
        String known = shapes.get(plain.identity());
        if (known == null) {
            if (plain.is(CXType_Record())) {
                known = plain.declaration().usr();
            } else if (plain.isFunction()) {
                known = partsOf(plain).map(this::shapeInSignature).collect(joining(",", "(", ")"));
            } else if (Syntax.isOffset(plain)) {
                known = shape(plain.memberOf()) + "::*";
            } else if (Syntax.isPointer(plain) || Syntax.isReference(plain)) {
                known = shape(plain.pointee()) + "*";
            } else {
                known = Syntax.isByte(plain) ? "byte" : Integer.toString(plain.kind());
            }
            shapes.put(plain.identity(), known);
        }
        return known;
    }

    /** Numbers are all alike here, as {@code size_t} is another type on each target. */
    public String shapeInSignature(ClangType type) {
        if (Syntax.isPointer(type) || Syntax.isReference(type)) {
            return shape(Syntax.pointee(type)) + "*";
        }
        return type.canonical().is(CXType_Record()) || ObjCTypes.isObject(type) ? shape(type) : "number";
    }

    /** In bytes. */
    public long offsetOf(Cursor member) {
        return figures.offsetsOf(List.of(member)).getFirst() / Byte.SIZE;
    }

    /** The figures are negative if the type is incomplete. */
    public Shape measure(ClangType type) {
        return figures.shapeOf(type);
    }
}
