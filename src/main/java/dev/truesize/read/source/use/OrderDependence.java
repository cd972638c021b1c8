package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CStyleCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXBaseSpecifier;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXFunctionalCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXParenListInitExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXReinterpretCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXThisExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParenExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StaticAssert;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Char_S;
import static dev.truesize.jextract.libclang.Index_h.CXType_Char_U;
import static dev.truesize.jextract.libclang.Index_h.CXType_Invalid;
import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_SChar;
import static dev.truesize.jextract.libclang.Index_h.CXType_UChar;
import static dev.truesize.jextract.libclang.Index_h.CXType_Void;

import dev.truesize.model.Body;
import dev.truesize.model.OrderFacts;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the code that relies on the order of a record's members. */
public final class OrderDependence {
    /** The cursors that {@link #inspect} looks at. */
    public static final Set<Integer> KINDS = Set.of(
            CXCursor_InitListExpr(),
            CXCursor_CStyleCastExpr(),
            CXCursor_CXXReinterpretCastExpr(),
            CXCursor_CXXFunctionalCastExpr(),
            CXCursor_StaticAssert(),
            CXCursor_UnexposedDecl(),
            CXCursor_CallExpr(),
            CXCursor_Constructor(),
            CXCursor_FieldDecl(),
            CXCursor_UnionDecl(),
            CXCursor_CXXParenListInitExpr());

    private static final Pattern ON_BYTES = Pattern.compile("(__builtin_+)?(mem(set|cpy|move|cmp)|bzero|bcopy)(_chk)?");
    private static final Pattern TRANSFER =
            Pattern.compile("f?(read|write)|p(read|write)(64)?|send(to)?|recv(from)?|ioctl");
    private static final Pattern ZERO = Pattern.compile("0[uUlL]*|NULL|nullptr|false");

    private static final Pattern FILLER = Pattern.compile("(?i)pad|reserve|unused|align");

    private final Function<Cursor, Body.Key> keys;
    private final boolean cpp;
    private final Set<OrderFacts.Reliance> found = new LinkedHashSet<>();
    private final Set<Long> fixedThroughout = new HashSet<>();

    public OrderDependence(Function<Cursor, Body.Key> keys, boolean cpp) {
        this.keys = keys;
        this.cpp = cpp;
    }

    public List<OrderFacts.Reliance> found() {
        return List.copyOf(found);
    }

    public void inspect(Cursor code) {
        if (code.is(CXCursor_InitListExpr()) || code.is(CXCursor_CXXParenListInitExpr())) {
            initialiser(code);
        } else if (code.is(CXCursor_StaticAssert())) {
            fixOffsetsIn(code, "a static assertion holds an offset in it");
        } else if (code.is(CXCursor_UnexposedDecl())) {
            ClangType type = code.type().canonical();
            fix(
                    type.is(CXType_Record()) ? type : type.pointee(),
                    "a structured binding takes its members in order",
                    code);
        } else if (code.is(CXCursor_CallExpr())) {
            call(code);
        } else if (code.is(CXCursor_Constructor())) {
            constructor(code);
        } else if (code.is(CXCursor_FieldDecl())) {
            keepWhatItReads(code, cpp ? List.of(code) : List.of());
        } else if (code.is(CXCursor_UnionDecl())) {
            union(code);
        } else {
            cast(code);
        }
    }

    /** Where braces are left out, the values run on into the records inside. C++ wants even named members in order. */
    private void initialiser(Cursor list) {
        List<Cursor> values = list.children();
        List<Cursor> unnamed = values.stream()
                .filter(value ->
                        !(value.is(CXCursor_UnexposedExpr()) && value.type().is(CXType_Void())))
                .toList();
        ClangType type = list.type().canonical();
        if (cpp && unnamed.isEmpty() && values.size() > 1) {
            fix(type, "C++ wants the members in an initialiser in their order", list);
        }
        if (unnamed.isEmpty()
                || (values.size() == 1
                        && (ZERO.matcher(values.getFirst().source().strip()).matches()
                                || values.getFirst().type().canonical().identity() == type.identity()))) {
            return;
        }
        String reason = "an initialiser does not name its members";
        fix(type, reason, list);
        List<Cursor> fields = type.is(CXType_Record()) && unnamed.size() == values.size() ? type.fields() : List.of();
        for (int i = 0; i < unnamed.size(); i++) {
            Cursor value = unnamed.get(i);
            if (!value.is(CXCursor_InitListExpr())
                    && !value.type().canonical().is(CXType_Record())
                    && (i >= fields.size() || fields.get(i).type().innermost().is(CXType_Record()))) {
                fixThroughout(type, reason, list);
            }
        }
    }

    private void cast(Cursor cast) {
        ClangType to = cast.type().canonical().pointee();
        List<Cursor> children = to.is(CXType_Invalid()) ? List.of() : cast.children();
        if (children.isEmpty()) {
            return;
        }
        ClangType from = children.getLast().type().canonical().pointee();
        if (from.is(CXType_Invalid()) || isSame(from, to)) {
            return;
        }
        // Arithmetic on char * is how C steps from a member to its struct, which any order survives.
        if ((isByte(from) && cast.allDescendants(Set.of(CXCursor_MemberRef())).isEmpty()) || to.is(CXType_UChar())) {
            Stream.of(from, to).forEach(type -> fixThroughout(type, "it is cast to or from bytes", cast));
        }
        String reason = "it is cast to or from its first member";
        if (!fixDownTo(from, to, reason, cast)
                && !fixDownTo(to, from, reason, cast)
                && from.is(CXType_Record())
                && to.is(CXType_Record())
                && !inherits(from)
                && !inherits(to)) {
            Stream.of(from, to).forEach(type -> fix(type, "it is cast to or from another struct", cast));
        }
    }

    /** Returns whether {@code inner} lies at the start of {@code outer}, at any depth. */
    private boolean fixDownTo(ClangType outer, ClangType inner, String reason, Cursor where) {
        List<Cursor> fields = outer.is(CXType_Record()) ? outer.fields() : List.of();
        boolean starts = fields.stream()
                .limit(outer.declaration().is(CXCursor_UnionDecl()) ? Long.MAX_VALUE : 1)
                .map(field -> field.type().innermost())
                .anyMatch(first -> isSame(first, inner) || fixDownTo(first, inner, reason, where));
        if (starts) {
            fix(outer, reason, where);
        }
        return starts;
    }

    private void call(Cursor call) {
        String name = call.name();
        if (ON_BYTES.matcher(name).matches()) {
            fixOffsetsIn(call, name + " works on a part of it, up to or from an offset");
            List<ClangType> ends = pointees(call);
            if (ends.stream().anyMatch(OrderDependence::isByte)) {
                ends.forEach(type -> fixThroughout(type, name + " takes it for a buffer of bytes", call));
            }
        } else if (TRANSFER.matcher(name).matches()
                && call.referenced().is(CXCursor_FunctionDecl())
                && call.referenced().first().isInSystemHeader()) {
            pointees(call).forEach(type -> fixThroughout(type, "its bytes are passed to " + name, call));
        }
    }

    /** What the pointers among a call's arguments point to, before any cast. */
    private static List<ClangType> pointees(Cursor call) {
        return call.children().stream()
                .skip(1)
                .map(argument -> withoutCasts(argument).type().canonical())
                .filter(type -> type.is(CXType_Pointer()) || type.isArray())
                .map(type -> (type.isArray() ? type : type.pointee()).innermost())
                .toList();
    }

    private static boolean isByte(ClangType type) {
        return type.is(CXType_UChar())
                || type.is(CXType_SChar())
                || type.is(CXType_Char_S())
                || type.is(CXType_Char_U());
    }

    /** Structs in a union that start alike are read through one another, and any through an array of bytes. */
    private void union(Cursor union) {
        List<Cursor> members = union.isDefinition() ? union.children(CXCursor_FieldDecl()) : List.of();
        if (members.stream()
                .anyMatch(member -> member.type().canonical().isArray()
                        && isByte(member.type().innermost())
                        && !FILLER.matcher(member.name()).find())) {
            members.forEach(member -> fixThroughout(member.type(), "it shares a union with an array of bytes", union));
        }
        members.stream()
                .map(field -> field.type().canonical())
                .filter(type -> type.is(CXType_Record()) && !type.fields().isEmpty())
                .collect(Collectors.groupingBy(
                        type -> type.fields().getFirst().name(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(alike ->
                        alike.stream().map(ClangType::identity).distinct().count() > 1)
                .flatMap(List::stream)
                .forEach(type -> fix(type, "it shares its first members with another struct in a union", union));
    }

    /** Members are initialised as they are declared, whatever the order of the list, and the compiler warns if the two differ. */
    private void constructor(Cursor constructor) {
        List<Cursor> children = constructor.children();
        List<String> listed = new ArrayList<>();
        for (int i = 0; i + 1 < children.size(); i++) {
            if (children.get(i).is(CXCursor_MemberRef())) {
                listed.add(children.get(i).name());
                keepWhatItReads(children.get(i).referenced(), List.of(children.get(i + 1)));
            }
        }
        if (listed.size() > 1) {
            found.add(new OrderFacts.Reliance(
                    keys.apply(constructor.parent()),
                    "a constructor lists its initialisers in this order, and would draw -Wreorder",
                    constructor.location(),
                    listed));
        }
    }

    /** An initialiser that calls a member function, or hands out {@code this}, could read any member. */
    private void keepWhatItReads(Cursor member, List<Cursor> initialiser) {
        Set<Integer> kinds = Set.of(CXCursor_MemberRefExpr(), CXCursor_CXXThisExpr());
        for (Cursor use : initialiser.stream()
                .flatMap(root -> Stream.concat(
                        Stream.of(root).filter(one -> kinds.contains(one.kind())),
                        root.descendants(kinds.toArray(Integer[]::new)).stream()))
                .toList()) {
            Body.Key type = keys.apply(member.parent());
            boolean isOwn = use.is(CXCursor_CXXThisExpr())
                    || use.children().stream()
                            .allMatch(base -> withoutCasts(base).is(CXCursor_CXXThisExpr()));
            if (isOwn) {
                boolean readsOne = use.referenced().is(CXCursor_FieldDecl());
                found.add(new OrderFacts.Reliance(
                        type,
                        "the initialiser of " + member.name() + " depends on "
                                + (readsOne ? use.name() : "the object so far"),
                        use.location(),
                        readsOne ? List.of(use.name(), member.name()) : List.of()));
            } else {
                keepWhatItReads(member, use.children());
            }
        }
    }

    private void fixOffsetsIn(Cursor code, String reason) {
        code.allDescendants(Set.of(CXCursor_MemberRef()))
                .forEach(member -> found.add(new OrderFacts.Reliance(
                        keys.apply(member.referenced().parent()), reason, code.location(), List.of())));
    }

    private void fix(ClangType type, String reason, Cursor where) {
        if (type.is(CXType_Record()) && !type.declaration().isInSystemHeader()) {
            found.add(new OrderFacts.Reliance(keys.apply(type.declaration()), reason, where.location(), List.of()));
        }
    }

    private void fixThroughout(ClangType type, String reason, Cursor where) {
        ClangType record = type.innermost();
        if (record.is(CXType_Record()) && fixedThroughout.add(record.identity())) {
            fix(record, reason, where);
            record.fields().forEach(field -> fixThroughout(field.type(), reason, where));
        }
    }

    private static Cursor withoutCasts(Cursor expression) {
        List<Cursor> inner = expression.is(CXCursor_UnexposedExpr())
                        || expression.is(CXCursor_ParenExpr())
                        || expression.is(CXCursor_CStyleCastExpr())
                        || expression.is(CXCursor_CXXReinterpretCastExpr())
                ? expression.children()
                : List.of();
        return inner.isEmpty() ? expression : withoutCasts(inner.getLast());
    }

    /** Qualifiers aside. */
    private static boolean isSame(ClangType one, ClangType other) {
        return one.kind() == other.kind()
                && (!one.is(CXType_Record())
                        || one.declaration().identity() == other.declaration().identity());
    }

    private static boolean inherits(ClangType record) {
        return !record.declaration().children(CXCursor_CXXBaseSpecifier()).isEmpty();
    }
}
