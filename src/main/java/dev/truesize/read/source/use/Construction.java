package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Destructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCId;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCObjectPointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_Unexposed;

import dev.truesize.model.CppNames;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** C++ builds members in the order of their declarations, and destroys them in the reverse. This finds where that order shows. */
final class Construction {
    private final UserTypes types;

    private record Visit(long type, boolean isOwned) {}

    Construction(UserTypes types) {
        this.types = types;
    }

    void record(Cursor record) {
        List<Cursor> fields = Definitions.fieldsOf(record);
        List<Cursor> living =
                fields.stream().filter(field -> hasLifetime(field.type())).toList();
        for (Cursor field : living) {
            if (runsUsersCode(field.type())) {
                types.keepSequence(
                        field, living, "its members would be constructed and destroyed in another order", field);
            }
        }
        copies(fields);
        if (record.owner().isCpp()) {
            initialise(fields, Map.of());
        }
    }

    /** A template's members show what they run only in its instantiations, so call this for each of those too. */
    void copies(List<Cursor> fields) {
        for (Cursor field : fields) {
            Set<Visit> seen = new HashSet<>();
            if (hasLifetime(field.type()) && copiesByUsersCode(field.type(), false, seen)) {
                types.keepSequence(
                        field,
                        fields,
                        "a copy or an assignment of it would run code for " + Syntax.label(field) + " in its turn",
                        field);
            } else if (seen.contains(new Visit(field.parent().type().canonical().identity(), true))) {
                types.keepSequence(
                        field,
                        fields,
                        "it may be assigned from an object that " + Syntax.label(field) + " owns",
                        field);
            }
        }
    }

    /** A constructor's children have each member of its list just before the member's initialiser. */
    void constructor(Cursor constructor) {
        List<Cursor> children = constructor.children();
        Map<Long, Cursor> listed = new HashMap<>();
        List<Cursor> fields = new ArrayList<>(Definitions.fieldsOf(constructor.parent()));
        for (int i = 0; i + 1 < children.size(); i++) {
            if (children.get(i).is(CXCursor_MemberRef())) {
                Cursor member = children.get(i).referenced();
                listed.put(member.identity(), children.get(i + 1));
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
            initialise(fields, listed);
        }
    }

    /** The constructor that is delegated to can read, through its parameters, the members that it has set so far. */
    private void handOver(Cursor delegation, List<Cursor> fields) {
        Effects effects = Effects.of(delegation);
        for (Cursor member : effects.usesWholeObject() ? fields : effects.siblings()) {
            types.keepSequence(member, fields, "a constructor hands its members to another", delegation);
        }
    }

    private void initialise(List<Cursor> fields, Map<Long, Cursor> listed) {
        List<Optional<Cursor>> initialisers = fields.stream()
                .map(field -> Optional.ofNullable(listed.get(field.identity()))
                        .or(() -> field.operands().reversed().stream().findFirst()))
                .toList();
        List<Effects> effects = IntStream.range(0, fields.size())
                .mapToObj(i -> {
                    ClangType type = fields.get(i).type();
                    Optional<Effects> written = initialisers.get(i).map(Effects::of);
                    return runsUsersCode(type)
                            ? written.orElseGet(() -> Effects.ofDefaultConstructor(type))
                                    .withConstructor()
                            : written.orElse(Effects.NONE);
                })
                .toList();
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
                            field, List.of(sibling), subject + " depends on " + sibling.name(), where));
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

    /**
     * Such code can throw, or look at its neighbours, when only some members have been copied. What a class of the
     * library owns is made and destroyed by its assignment.
     */
    private boolean copiesByUsersCode(ClangType type, boolean isOwned, Set<Visit> seen) {
        ClangType plain = type.innermost();
        if (!plain.is(CXType_Record()) || !seen.add(new Visit(plain.identity(), isOwned))) {
            return false;
        }
        Cursor record = plain.declaration();
        if (!UserTypes.isUsers(record)) {
            return !plain.isPlainOldData()
                    && (mayOwnAnyCode(plain)
                            || UserTypes.argumentsOf(record)
                                    .anyMatch(argument -> copiesByUsersCode(argument, true, seen)));
        }
        return (isOwned && !record.isDefinition())
                || record.pattern().children().stream().anyMatch(method -> runsOnCopy(method, isOwned))
                || Stream.concat(
                                UserTypes.basesOf(plain),
                                plain.fields().stream().map(Cursor::type))
                        .anyMatch(part -> copiesByUsersCode(part, isOwned, seen));
    }

    /** Such as {@code shared_ptr} and {@code function}, whose types do not tell what they destroy, or a deleter that is a function. */
    private boolean mayOwnAnyCode(ClangType type) {
        Cursor record = type.declaration();
        return record.name().equals("unique_ptr")
                ? UserTypes.argumentsOf(record).skip(1).anyMatch(deleter -> !types.isEmptyLibraryClass(deleter))
                : KnownFunctions.roleOf(record) != KnownFunctions.Role.CONTAINER && !types.isEmptyLibraryClass(type);
    }

    private static boolean runsOnCopy(Cursor method, boolean isOwned) {
        return (method.name().equals("operator=") || mayCopy(method) || (isOwned && method.is(CXCursor_Destructor())))
                && (method.isVirtual() || !method.needsNoBody())
                && !method.owner().holds(method.printed(), "delete");
    }

    /** A constructor that takes its own class, or a template that can. */
    private static boolean mayCopy(Cursor method) {
        String own = method.parent().name();
        if (method.is(CXCursor_FunctionTemplate())) {
            return CppNames.simple(method.name()).equals(own);
        }
        return method.is(CXCursor_Constructor())
                && method.arguments().stream()
                        .limit(1)
                        .map(Cursor::type)
                        .anyMatch(first -> Syntax.isReference(first)
                                && (Syntax.isDependent(first)
                                        || Syntax.pointee(first)
                                                .declaration()
                                                .name()
                                                .equals(own)));
    }

    /** Under ARC an object is released when what points to it is destroyed. */
    private static boolean hasLifetime(ClangType type) {
        ClangType plain = type.innermost();
        if (plain.is(CXType_Record())) {
            return type.owner().isCpp() && !plain.isPlainOldData();
        }
        return plain.is(CXType_ObjCObjectPointer()) || plain.is(CXType_ObjCId()) || plain.is(CXType_Unexposed());
    }

    private boolean runsUsersCode(ClangType type) {
        ClangType plain = type.innermost();
        return hasLifetime(plain)
                && !(plain.is(CXType_Record())
                        && KnownFunctions.roleOf(plain.declaration()) == KnownFunctions.Role.CONTAINER
                        && UserTypes.argumentsOf(plain.declaration())
                                .filter(argument -> !types.isEmptyLibraryClass(argument))
                                .noneMatch(this::runsUsersCode));
    }
}
