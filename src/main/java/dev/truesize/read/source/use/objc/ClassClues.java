package dev.truesize.read.source.use.objc;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ConditionalOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCMessageExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCSelfExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;

import dev.truesize.model.Graphs;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Locals;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.Syntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one function shows of the classes of its objects, whatever types their pointers have. */
final class ClassClues {
    /** By convention, such a method returns an object of its receiver's class. */
    private static final Pattern KEEPS_CLASS =
            Pattern.compile("(alloc|init|copy|mutableCopy)([^a-z].*)?|new|retain|autorelease|self|class");

    private static final Set<String> CALLS_THAT_KEEP_CLASS =
            Set.of("class_createInstance", "NSAllocateObject", "object_getClass");

    private final Cursor function;

    private final ClassTests tests;
    private final boolean losesSelf;
    private final Map<Long, List<Cursor>> values = new HashMap<>();

    ClassClues(Cursor function) {
        this.function = function;
        this.tests = new ClassTests(function);
        this.losesSelf = ObjCTypes.isMethod(function)
                && function.allDescendants(Set.of(CXCursor_BinaryOperator(), CXCursor_UnaryOperator())).stream()
                        .filter(one -> Syntax.bare(one.operands().getFirst()).is(CXCursor_ObjCSelfExpr()))
                        .anyMatch(one -> one.operator().equals("&")
                                || (one.operator().equals("=") && function.is(CXCursor_ObjCClassMethodDecl())));
    }

    static boolean keepsClass(Cursor method) {
        return KEEPS_CLASS.matcher(method.name()).matches()
                || (ObjCTypes.isMethod(method) && method.resultType().spelling().contains("instancetype"));
    }

    boolean countsOnTests() {
        return tests.guardAnyUse();
    }

    /** Whether {@code self} may be given any class: its address is taken, or a class method assigns to it. */
    boolean losesSelf() {
        return losesSelf;
    }

    /** The class of {@code self}. */
    Optional<Cursor> ownClass() {
        return Optional.of(function).filter(ObjCTypes::isMethod).map(ObjCTypes::classOfMember);
    }

    /** Whether the value is of this class, or of one below it. */
    boolean shows(Cursor value, Cursor wanted) {
        return originsOf(value)
                .allMatch(origin -> (origin.is(CXCursor_ObjCClassRef())
                                ? Optional.of(origin.referenced())
                                : ownClass().filter(_ -> isSelf(origin) && !losesSelf))
                        .filter(found -> ObjCTypes.inherits(found, wanted))
                        .isPresent());
    }

    /** Whether the value has the very class of {@code self}, which may be a subclass of the method's. */
    boolean showsClassOfSelf(Cursor value) {
        return !losesSelf && originsOf(value).allMatch(ClassClues::isSelf);
    }

    /** A message to {@code super} has no operand for its receiver. */
    private static boolean isSelf(Cursor origin) {
        return origin.is(CXCursor_ObjCSelfExpr())
                || (origin.is(CXCursor_ObjCMessageExpr())
                        && keepsClass(origin.referenced())
                        && origin.source().matches("(?s)\\[\\s*super\\b.*"));
    }

    /** The expressions that a value has its class from. */
    Stream<Cursor> originsOf(Cursor value) {
        return Graphs.reachable(List.of(value), this::before).stream()
                .filter(one -> before(one).isEmpty() && !Syntax.isZero(one));
    }

    private List<Cursor> before(Cursor value) {
        Cursor bare = Syntax.withoutCasts(value);
        if (!bare.equals(value)) {
            return List.of(bare);
        }
        if (value.is(CXCursor_DeclRefExpr())) {
            return tests.classAt(value)
                    .map(List::of)
                    .orElseGet(() -> values.computeIfAbsent(
                            value.referenced().identity(), _ -> Locals.valuesOf(value, Set.of())));
        }
        if (value.is(CXCursor_MemberRefExpr()) && value.name().equals("isa")) {
            return value.operands();
        }
        if (value.is(CXCursor_ConditionalOperator())) {
            return value.operands().subList(1, value.operands().size());
        }
        boolean keepsClass = value.is(CXCursor_ObjCMessageExpr())
                ? keepsClass(value.referenced()) && !isSelf(value)
                : ObjCTypes.isDotSyntax(value) && keepsClass(value.referenced());
        List<Cursor> givers = keepsClass
                ? value.children()
                : value.is(CXCursor_CallExpr()) && CALLS_THAT_KEEP_CLASS.contains(value.name())
                        ? value.arguments()
                        : List.of();
        return givers.stream().limit(1).toList();
    }
}
