package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StmtExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StringLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedExpr;
import static dev.truesize.jextract.libclang.Index_h.CXType_Enum;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Records;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads braced lists and structured bindings, which pair values with members by their order unless each is named. */
final class Initialisers {
    private static final String POSITIONAL = "has an initialiser that does not name its members";
    private static final Pattern BLANK = Pattern.compile("0*\\.0*[fFlL]?|\"\"");

    private final UseLog log;
    private final UserTypes types;

    Initialisers(UseLog log, UserTypes types) {
        this.log = log;
        this.types = types;
    }

    /** {@code where} is the list itself, or the call of the library function that the list is in. */
    void check(Cursor list, Cursor where) {
        ClangType type = list.type().canonical();
        List<Cursor> values = list.operands();
        keepNumberFirst(list, list.owner().isCpp(), where);
        values.forEach(value -> keepNumberFirst(Syntax.withoutDesignator(value), true, where));
        boolean isBlank = values.size() == 1 && isBlank(values.getFirst());
        if (isBlank
                && !values.getFirst().source().equals("0")
                && !(type.isArray() && values.getFirst().is(CXCursor_InitListExpr()))) {
            keepFirst(type, where);
        }
        if (types.held(type).isEmpty()
                || values.isEmpty()
                || areZerosForScalars(values, type)
                || (values.size() == 1
                        && type.is(CXType_Record())
                        && types.isSame(values.getFirst().type(), type))
                // A C++ member with an initialiser or a constructor would tell the first member apart.
                || (isBlank && type.innermost().isPlainOldData())) {
            return;
        }
        if (values.stream().allMatch(value -> !Syntax.isDesignated(value) && isBlank(value))
                && type.is(CXType_Record())
                && type.isPlainOldData()) {
            log.add(new Use(
                    types.held(type),
                    Use.Extent.HELD,
                    Use.Grade.DOUBT,
                    "has an initialiser of zeros that may not suit another order",
                    where.location()));
            return;
        }
        boolean startsBlank = !Syntax.isDesignated(values.getFirst())
                && isBlank(values.getFirst())
                && type.is(CXType_Record())
                && type.isPlainOldData();
        if (startsBlank && values.stream().skip(1).allMatch(Syntax::isDesignated)) {
            keepFirst(type, where);
        } else if (type.is(CXType_Record())
                && UserTypes.isUsers(type.declaration())
                && !values.stream().allMatch(Syntax::isDesignated)) {
            log.breaks(types.held(type), Use.Extent.ITSELF, POSITIONAL, where);
        }
        if (targetsOf(list).contains(Optional.<ClangType>empty())) {
            log.breaks(types.held(type), Use.Extent.HELD, POSITIONAL, where);
        }
        keepSequence(designatedIn(list).toList(), where);
    }

    /** Only a plain 0 suits any member. A macro may have another value in another build. */
    private void keepFirst(ClangType type, Cursor where) {
        if (!type.innermost().is(CXType_Record())) {
            return;
        }
        List<Cursor> fields = type.innermost().fields();
        Records.basesOf(type.innermost()).forEach(base -> keepFirst(base, where));
        fields.stream().filter(Initialisers::takesValue).findFirst().ifPresent(first -> {
            types.keepSequence(first, fields, "an initialiser gives a value to the first member", where);
            keepFirst(first.type(), where);
        });
    }

    private static boolean takesValue(Cursor field) {
        return field.bitWidth().isEmpty() || field.memberName().isPresent();
    }

    /** Compilers can refuse a lone 0 for an enum. Outside the outermost list of C they also {@code wantBraces} for a record or an array. */
    private void keepNumberFirst(Cursor list, boolean wantBraces, Cursor where) {
        ClangType type = list.type().innermost();
        if (list.is(CXCursor_InitListExpr())
                && type.is(CXType_Record())
                && list.operands().size() == 1
                && Syntax.isZero(list.operands().getFirst())) {
            List<Cursor> unfit = type.fields().stream()
                    .filter(field -> {
                        ClangType part = field.type().canonical();
                        return part.is(CXType_Enum()) || (wantBraces && (part.isArray() || part.is(CXType_Record())));
                    })
                    .toList();
            if (!unfit.isEmpty() && !unfit.contains(type.fields().getFirst())) {
                types.keepSequence(
                        type.fields().getFirst(),
                        unfit,
                        "an initialiser {0} would not suit another first member",
                        where);
            }
        }
    }

    /** A library's constructor whose code is not shown may build an aggregate from its arguments, unless it is given a whole one. */
    void inHiddenConstructor(Cursor construction, Cursor where) {
        List<String> built = types.held(construction.type()).stream()
                .filter(types.aggregates()::contains)
                .toList();
        List<ClangType> values = construction.arguments().stream()
                .map(Cursor::type)
                .filter(type -> !types.isEmptyLibraryClass(type))
                .toList();
        // A smart pointer's constructor starts with the pointer, and a container's with a tag.
        boolean adopts = construction.arguments().stream()
                .limit(1)
                .anyMatch(first -> Syntax.isPointer(first.type())
                        && types.mentioned(first.type()).containsAll(built));
        if (!adopts
                && !values.isEmpty()
                && values.stream().noneMatch(type -> types.held(type).containsAll(built))) {
            log.add(new Use(
                    built,
                    Use.Extent.ITSELF,
                    Use.Grade.DOUBT,
                    "may be built from values in their order",
                    where.location()));
        }
    }

    /** The values of a list that become {@code void *} members of a user's type. */
    Stream<Cursor> voidPointersIn(Cursor list) {
        List<Optional<ClangType>> targets = types.held(list.type()).isEmpty() ? List.of() : targetsOf(list);
        return IntStream.range(0, targets.size())
                .filter(i -> targets.get(i).filter(Syntax::isVoidPointer).isPresent())
                .mapToObj(list.operands()::get);
    }

    private static boolean areZerosForScalars(List<Cursor> values, ClangType type) {
        return type.is(CXType_Record())
                && type.isPlainOldData()
                && values.stream()
                        .allMatch(
                                value -> Syntax.isZero(value) && value.source().equals("0"))
                && type.fields().stream()
                        .map(field -> field.type().canonical())
                        .noneMatch(part -> part.isArray() || part.is(CXType_Record()));
    }

    /** The ways in which people write that all is zero: {@code 0}, {@code 0.0f}, {@code ""}, and any of them in braces. */
    private static boolean isBlank(Cursor value) {
        Cursor bare = Syntax.bare(value);
        return bare.is(CXCursor_InitListExpr())
                ? bare.operands().size() <= 1 && bare.operands().stream().allMatch(Initialisers::isBlank)
                : Syntax.isZero(value)
                        || Syntax.constant(bare).equals(OptionalLong.of(0))
                        || BLANK.matcher(bare.source()).matches();
    }

    /**
     * What each value initialises. Without braces of their own, values run on into the members of a record inside, and
     * from there on the targets are empty.
     */
    List<Optional<ClangType>> targetsOf(Cursor list) {
        ClangType type = list.type().canonical();
        List<Cursor> values = list.operands();
        if (values.size() == 1 && types.isSame(values.getFirst().type(), type) && !type.isArray()) {
            return List.of(Optional.of(type));
        }
        List<ClangType> parts = !type.is(CXType_Record())
                ? List.of(type)
                : Stream.concat(
                                Records.basesOf(type),
                                type.fields().stream()
                                        .filter(Initialisers::takesValue)
                                        .map(field -> field.type().canonical()))
                        .toList();
        // std::array holds one array, whose braces are usually left out.
        boolean areElements = type.isArray()
                || (parts.size() == 1
                        && parts.getFirst().isArray()
                        && !(values.size() == 1 && fills(values.getFirst(), parts.getFirst())));
        List<Optional<ClangType>> targets = new ArrayList<>();
        boolean isInStep = true;
        for (Cursor value : values) {
            int index = targets.size();
            Optional<ClangType> target = Syntax.isDesignated(value)
                    ? Optional.of(designatedBy(value, type))
                    : !isInStep
                            ? Optional.empty()
                            : areElements
                                    ? Optional.of(parts.getFirst().element())
                                    : parts.stream().skip(index).findFirst();
            targets.add(target.filter(one -> fills(Syntax.withoutDesignator(value), one)));
            isInStep &= targets.getLast().isPresent()
                    && (!Syntax.isDesignated(value)
                            || (type.isArray() && value.children().size() == 2));
        }
        return targets;
    }

    /** The designators are the children before the value. */
    private static ClangType designatedBy(Cursor value, ClangType list) {
        ClangType target = list;
        for (Cursor designator : value.children().subList(0, value.children().size() - 1)) {
            target = designator.is(CXCursor_MemberRef())
                    ? designator.referenced().type().canonical()
                    : target.isArray() ? target.element().canonical() : target;
        }
        return target;
    }

    /** Whether a value initialises all of a member or an element, and not only the first scalar in it. */
    private boolean fills(Cursor value, ClangType target) {
        ClangType type = target.canonical();
        Cursor bare = Syntax.bare(value);
        if (bare.is(CXCursor_InitListExpr()) || !(type.isArray() || type.is(CXType_Record()))) {
            return true;
        }
        if (type.isArray()) {
            return bare.is(CXCursor_StringLiteral()) && !type.innermost().is(CXType_Record());
        }
        // A constructor takes the value, and the library's classes have one.
        return types.isSame(value.type(), type)
                || (UserTypes.isUsers(type.declaration()) ? Records.hasConstructor(type) : !type.isPlainOldData());
    }

    /** In C a later designator, such as {@code .inner.b}, can add to the list that an earlier one gave. */
    private static Stream<Cursor> designatedIn(Cursor list) {
        boolean goesInside = list.operands().stream()
                .anyMatch(
                        value -> Syntax.isDesignated(value) && value.children().size() > 2);
        return list.operands().stream()
                .flatMap(value -> Stream.concat(
                        Stream.of(value).filter(Syntax::isDesignated),
                        goesInside
                                ? value.allDescendants(Set.of(CXCursor_UnexposedExpr())).stream()
                                        .filter(Syntax::isDesignated)
                                : Stream.empty()));
    }

    private void keepSequence(List<Cursor> values, Cursor where) {
        Map<Long, List<Effects.OfMember>> byRecord = new LinkedHashMap<>();
        for (Cursor value : values) {
            List<Cursor> path = Syntax.membersNamedBy(value);
            Effects effects = Effects.of(value.operands().getLast());
            for (Cursor member : path) {
                byRecord.computeIfAbsent(member.parent().identity(), _ -> new ArrayList<>())
                        .add(new Effects.OfMember(member, effects));
            }
        }
        for (List<Effects.OfMember> members : byRecord.values()) {
            for (Effects.OfMember one : members) {
                Stream<Effects.OfMember> others = members.stream()
                        .filter(other -> where.owner().isCpp() || one.effects().disturbs(other.effects()));
                if (where.owner().isCpp() && Effects.NONE.withConstructor().disturbs(one.effects())) {
                    keepAmongDefaults(one.member(), where);
                }
                types.keepSequence(
                        one.member(),
                        others.map(Effects.OfMember::member).toList(),
                        where.owner().isCpp() ? Use.Grade.BREAKS : Use.Grade.DOUBT,
                        where.owner().isCpp()
                                ? "C++ wants the members in an initialiser in their order"
                                : "the values of an initialiser are worked out in the order of the members",
                        where);
            }
        }
    }

    /** The members that a list leaves out are initialised in their turn, by code that a value could notice. */
    private void keepAmongDefaults(Cursor member, Cursor where) {
        types.keepSequence(
                member,
                Definitions.fieldsOf(member.parent()).stream()
                        .filter(field ->
                                !field.operands().isEmpty() || !field.type().isPlainOldData())
                        .toList(),
                "the values of an initialiser are worked out in the order of the members",
                where);
    }

    /** A local variable's list, and the constructor of any variable, can read the members that are set so far. */
    void readsOfItself(Cursor variable) {
        Optional<Cursor> value = variable.initialiser()
                .map(Syntax::bare)
                .filter(one -> one.is(CXCursor_InitListExpr())
                        ? !variable.hasGlobalStorage()
                        : one.is(CXCursor_CallExpr()) && one.referenced().is(CXCursor_Constructor()));
        List<String> held = types.held(variable.type());
        if (value.isPresent() && !held.isEmpty() && reads(value.get(), variable)) {
            log.breaks(held, Use.Extent.HELD, "is read by its own initialiser", variable);
        }
    }

    /** To store the address of the variable, or to take its size, is not to read it. */
    private static boolean reads(Cursor code, Cursor variable) {
        if (code.is(CXCursor_CallExpr())
                || code.is(CXCursor_StmtExpr())
                || (code.is(CXCursor_BinaryOperator()) && code.operator().equals("="))) {
            return code.descendants(CXCursor_DeclRefExpr()).stream().anyMatch(name -> reads(name, variable));
        }
        if (code.is(CXCursor_UnaryExpr())) {
            return Syntax.evaluatedIn(code).stream().anyMatch(operand -> reads(operand, variable));
        }
        if (code.is(CXCursor_UnaryOperator()) && code.operator().equals("&")) {
            return false;
        }
        return code.is(CXCursor_DeclRefExpr())
                ? code.referenced().identity() == variable.identity()
                : code.operands().stream().anyMatch(operand -> reads(operand, variable));
    }

    /** Each name that is bound shows as such a declaration too, but has no brackets. */
    void structuredBinding(Cursor declaration) {
        if (!declaration.name().startsWith("[") && !declaration.name().isEmpty()) {
            return;
        }
        ClangType type = declaration.type().canonical();
        ClangType bound = Syntax.isReference(type) ? type.pointee().canonical() : type;
        if (bound.is(CXType_Record()) && UserTypes.isUsers(bound.declaration())) {
            // A class that adds no member is taken apart as its base is.
            Use.Extent extent = bound.fields().isEmpty() ? Use.Extent.HELD : Use.Extent.ITSELF;
            log.breaks(types.held(bound), extent, "is taken apart by a structured binding", declaration);
        }
    }
}
