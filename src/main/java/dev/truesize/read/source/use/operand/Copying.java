package dev.truesize.read.source.use.operand;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Destructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.model.CppNames;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** What it takes to copy or move one member. A user's code can throw, or look at its neighbours, when only some have been copied. */
public final class Copying {
    private static final Set<String> SMART_POINTERS = Set.of("unique_ptr", "shared_ptr", "weak_ptr");

    private final UserTypes types;
    private final Kind kind;
    private final Set<Visit> seen = new HashSet<>();

    /** An assignment also destroys what a class of the library owned before. */
    public enum Kind {
        CONSTRUCTION,
        ASSIGNMENT
    }

    private record Visit(long type, boolean isOwned) {}

    public Copying(UserTypes types, Kind kind) {
        this.types = types;
        this.kind = kind;
    }

    /** One that is made, copied and moved with no code of the user's, as its deleter is the library's or lies elsewhere. */
    public static boolean isSmartPointer(ClangType type) {
        Cursor record = type.canonical().declaration();
        return type.canonical().is(CXType_Record())
                && !UserTypes.isUsers(record)
                && SMART_POINTERS.contains(record.name())
                && Records.argumentsOf(record)
                        .skip(1)
                        .allMatch(deleter ->
                                deleter.canonical().declaration().name().equals("default_delete"));
    }

    public boolean runsUsersCode(ClangType member) {
        return runsUsersCode(member, false);
    }

    /** Whether the member that {@link #runsUsersCode} was given may own such a record. */
    public boolean owns(ClangType record) {
        return seen.contains(new Visit(record.canonical().identity(), true));
    }

    private boolean runsUsersCode(ClangType type, boolean isOwned) {
        ClangType plain = type.innermost();
        if (!plain.is(CXType_Record()) || !seen.add(new Visit(plain.identity(), isOwned))) {
            return false;
        }
        Cursor record = plain.declaration();
        if (kind == Kind.CONSTRUCTION && !UserTypes.isUsers(record) && SMART_POINTERS.contains(record.name())) {
            return Records.argumentsOf(record).skip(1).anyMatch(deleter -> runsUsersCode(deleter, true));
        }
        if (!UserTypes.isUsers(record)) {
            return !plain.isPlainOldData()
                    && (mayOwnAnyCode(plain)
                            || Records.argumentsOf(record).anyMatch(argument -> runsUsersCode(argument, true)));
        }
        return (isOwned && !record.isDefinition())
                || record.pattern().children().stream().anyMatch(method -> runs(method, isOwned))
                || Stream.concat(Records.basesOf(plain), plain.fields().stream().map(Cursor::type))
                        .anyMatch(part -> runsUsersCode(part, isOwned));
    }

    /** Such as {@code shared_ptr} and {@code function}, whose types do not tell what they destroy, or a deleter that is a function. */
    private boolean mayOwnAnyCode(ClangType type) {
        Cursor record = type.declaration();
        return record.name().equals("unique_ptr")
                ? !isSmartPointer(type)
                : KnownFunctions.roleOf(record) != KnownFunctions.Role.CONTAINER && !types.isEmptyLibraryClass(type);
    }

    private boolean runs(Cursor method, boolean isOwned) {
        boolean assigns = method.name().equals("operator=") || (isOwned && method.is(CXCursor_Destructor()));
        return (mayCopy(method) || (assigns && kind == Kind.ASSIGNMENT))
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
}
