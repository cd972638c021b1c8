package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCId;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCObjectPointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_Unexposed;

import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Copying;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.QuietCalls;
import dev.truesize.read.source.use.operand.Records;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** C++ builds members in the order of their declarations, and destroys them in the reverse. This finds where that order shows. */
final class Construction {
    private final UseLog log;
    private final UserTypes types;

    Construction(UseLog log, UserTypes types) {
        this.log = log;
        this.types = types;
    }

    void record(Cursor record) {
        List<Cursor> fields = Definitions.fieldsOf(record);
        List<Cursor> living =
                fields.stream().filter(field -> hasLifetime(field.type())).toList();
        for (Cursor field : living) {
            if (runsUsersCode(field.type())) {
                types.keepSequence(field, living, "they would be constructed and destroyed in another order", field);
            }
        }
        copies(fields);
        if (record.owner().isCpp()) {
            initialise(fields, Map.of(), List.of());
        }
    }

    /** A template's members show what they run only in its instantiations, so call this for each of those too. */
    void copies(List<Cursor> fields) {
        for (Cursor field : fields) {
            if (!hasLifetime(field.type())) {
                continue;
            }
            String label = Syntax.label(field);
            Copying assignment = new Copying(types, Copying.Kind.ASSIGNMENT);
            if (new Copying(types, Copying.Kind.CONSTRUCTION).runsUsersCode(field.type())) {
                types.keepSequence(field, fields, "any copy of it could run code for " + label + " in its turn", field);
            } else if (assignment.runsUsersCode(field.type())) {
                types.keepIfAssigned(field, fields, "an assignment of it could run code for " + label + " in its turn");
            } else if (assignment.owns(field.parent().type())) {
                types.keepIfAssigned(field, fields, "it may be assigned from an object that " + label + " owns");
            }
        }
    }

    /** A constructor's children have each member of its list just before the member's initialiser. */
    void constructor(Cursor constructor) {
        List<Cursor> children = constructor.children();
        Map<Long, Cursor> listed = new HashMap<>();
        List<Cursor> fields = new ArrayList<>(Definitions.fieldsOf(constructor.parent()));
        List<Cursor> borrowers = new ArrayList<>(constructor.operands());
        for (int i = 0; i + 1 < children.size(); i++) {
            if (children.get(i).is(CXCursor_MemberRef())) {
                Cursor member = children.get(i).referenced();
                listed.put(member.identity(), children.get(i + 1));
                if (!Syntax.isReference(member.type())) {
                    borrowers.remove(children.get(i + 1));
                }
                if (member.parent().isAnonymousMember()) {
                    fields.add(member);
                }
            }
        }
        children.stream()
                .filter(child -> child.isExpression()
                        && types.isSame(child.type(), constructor.parent().type()))
                .forEach(delegation -> handOver(delegation, fields));
        if (!listed.isEmpty()) {
            initialise(fields, listed, borrowers);
        }
    }

    /** The constructor that is delegated to can read, through its parameters, the members that it has set so far. */
    private void handOver(Cursor delegation, List<Cursor> fields) {
        Effects effects = Effects.of(delegation);
        for (Cursor member : effects.usesWholeObject() ? fields : effects.siblings()) {
            types.keepSequence(member, fields, "a constructor hands its members to another", delegation);
        }
    }

    /** {@code borrowers} are the initialisers of bases and of references, which may keep the address of a parameter. */
    private void initialise(List<Cursor> fields, Map<Long, Cursor> listed, List<Cursor> borrowers) {
        List<Optional<Cursor>> initialisers = fields.stream()
                .map(field -> Optional.ofNullable(listed.get(field.identity()))
                        .or(() -> field.operands().reversed().stream().findFirst()))
                .toList();
        List<Effects> effects = IntStream.range(0, fields.size())
                .mapToObj(i -> {
                    ClangType type = fields.get(i).type();
                    Optional<Effects> written = initialisers.get(i).map(Effects::of);
                    return runsUsersCode(type)
                                    && !initialisers
                                            .get(i)
                                            .map(QuietCalls::onlyTakesPointer)
                                            .orElse(Copying.isSmartPointer(type))
                            ? written.orElseGet(() -> Effects.ofDefaultConstructor(type))
                                    .withConstructor()
                            : written.orElse(Effects.NONE);
                })
                .toList();
        Set<Long> lent = Stream.concat(
                        effects.stream(), borrowers.stream().map(Effects::of).map(Effects::withConstructor))
                .flatMap(Effects::lentParameters)
                .collect(Collectors.toSet());
        effects.forEach(one -> one.takeForMemory(lent));
        for (int i = 0; i < fields.size(); i++) {
            Cursor field = fields.get(i);
            Cursor where = initialisers.get(i).orElse(field);
            Effects own = effects.get(i);
            String subject = "the initialiser of " + Syntax.label(field);
            // A constructor can be handed the very object that it builds.
            List<Cursor> ofItsClass = own.ofOtherObjects().stream()
                    .filter(member ->
                            member.parent().identity() == field.parent().identity())
                    .toList();
            if (own.usesWholeObject() || !ofItsClass.stream().allMatch(Syntax::isMember)) {
                types.keepSequence(field, fields, subject + " depends on the object so far", where);
            }
            Stream.concat(own.siblings().stream(), ofItsClass.stream().filter(Syntax::isMember))
                    .forEach(sibling -> types.keepSequence(
                            field,
                            List.of(sibling),
                            Use.Grade.BREAKS,
                            subject + " depends on " + sibling.name(),
                            where));
            if (own.siblings().stream().anyMatch(sibling -> sibling.identity() == field.identity())) {
                log.add(new Use(
                        types.held(field.type()),
                        Use.Extent.HELD,
                        Use.Grade.DOUBT,
                        "may be read by its own initialiser",
                        where.location()));
            }
            if (own.runsUnreadCode()) {
                types.keepSequence(
                        field,
                        IntStream.range(0, i)
                                .filter(earlier -> initialisers.get(earlier).isPresent())
                                .mapToObj(fields::get)
                                .toList(),
                        subject + " runs code that may read the members before it",
                        where);
            }
            if (own.disturbs(own)) {
                types.keepSequence(
                        field,
                        IntStream.range(0, fields.size())
                                .filter(other -> own.disturbs(effects.get(other)))
                                .mapToObj(fields::get)
                                .toList(),
                        subject + " runs code, and another member's could notice",
                        where);
            }
        }
    }

    /** Under ARC an object is released when what points to it is destroyed. */
    private static boolean hasLifetime(ClangType type) {
        ClangType plain = type.innermost();
        if (plain.is(CXType_Record())) {
            return type.owner().isCpp()
                    ? !plain.isPlainOldData()
                    : plain.fields().stream().anyMatch(field -> hasLifetime(field.type()));
        }
        return plain.is(CXType_ObjCObjectPointer()) || plain.is(CXType_ObjCId()) || plain.is(CXType_Unexposed());
    }

    private boolean runsUsersCode(ClangType type) {
        ClangType plain = type.innermost();
        return hasLifetime(plain)
                && !(plain.is(CXType_Record())
                        && KnownFunctions.roleOf(plain.declaration()) == KnownFunctions.Role.CONTAINER
                        && Records.argumentsOf(plain.declaration())
                                .filter(argument -> !types.isEmptyLibraryClass(argument))
                                .noneMatch(this::runsUsersCode));
    }
}
