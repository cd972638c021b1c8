package dev.truesize.read.source.use.objc;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CaseStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ConditionalOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DefaultStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_IfStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_LabelStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCMessageExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ReturnStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;

import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Locals;
import dev.truesize.read.source.use.operand.Syntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the uses of a variable that a function reaches only after the variable has passed {@code isKindOfClass:}. */
final class ClassTests {
    static final Set<String> SELECTORS = Set.of("isKindOfClass:", "isMemberOfClass:");

    private static final Set<Integer> CHOICES = Set.of(
            CXCursor_IfStmt(), CXCursor_ConditionalOperator(), CXCursor_BinaryOperator(), CXCursor_CompoundStmt());

    /** The class that each such use is known to have, by its place. */
    private final Map<Integer, Cursor> classes = new HashMap<>();

    ClassTests(Cursor function) {
        // A jump can pass any test by.
        if (function.allDescendants(Set.of(CXCursor_LabelStmt(), CXCursor_CaseStmt(), CXCursor_DefaultStmt()))
                .isEmpty()) {
            function.allDescendants(CHOICES).forEach(this::read);
        }
    }

    boolean guardAnyUse() {
        return !classes.isEmpty();
    }

    Optional<Cursor> classAt(Cursor use) {
        return Optional.ofNullable(classes.get(use.rawPlace()));
    }

    private void read(Cursor choice) {
        List<Cursor> parts = choice.children();
        if (choice.is(CXCursor_CompoundStmt())) {
            for (int i = 0; i < parts.size(); i++) {
                List<Cursor> branch =
                        parts.get(i).is(CXCursor_IfStmt()) ? parts.get(i).children() : List.of();
                if (branch.size() > 1 && returns(branch.get(1))) {
                    guard(branch.getFirst(), false, parts.subList(i + 1, parts.size()));
                }
            }
        } else if (!choice.is(CXCursor_BinaryOperator())) {
            guard(parts.getFirst(), true, parts.subList(1, 2));
            guard(parts.getFirst(), false, parts.subList(2, parts.size()));
        } else if (Set.of("&&", "||").contains(choice.operator())) {
            guard(parts.getFirst(), choice.operator().equals("&&"), parts.subList(1, 2));
        }
    }

    private static boolean returns(Cursor statement) {
        return statement.is(CXCursor_ReturnStmt())
                || (statement.is(CXCursor_CompoundStmt())
                        && statement.children().stream().anyMatch(ClassTests::returns));
    }

    /** The {@code code} runs only if the condition has this outcome. */
    private void guard(Cursor condition, boolean outcome, List<Cursor> code) {
        passedTests(condition, outcome).forEach(test -> {
            Cursor tested = Syntax.withoutCasts(test.operands().getFirst());
            if (Locals.neverChanges(tested)) {
                Cursor.allDescendants(code, Set.of(CXCursor_DeclRefExpr())).stream()
                        .flatMap(List::stream)
                        .filter(use -> use.referenced().identity()
                                == tested.referenced().identity())
                        .forEach(use ->
                                classes.put(use.rawPlace(), test.operands().getLast()));
            }
        });
    }

    private static Stream<Cursor> passedTests(Cursor condition, boolean outcome) {
        Cursor bare = Syntax.bare(condition);
        if (bare.is(CXCursor_UnaryOperator()) && bare.operator().equals("!")) {
            return passedTests(bare.operands().getFirst(), !outcome);
        }
        if (bare.is(CXCursor_BinaryOperator()) && bare.operator().equals(outcome ? "&&" : "||")) {
            return bare.operands().stream().flatMap(part -> passedTests(part, outcome));
        }
        return Stream.of(bare)
                .filter(test -> outcome
                        && test.is(CXCursor_ObjCMessageExpr())
                        && SELECTORS.contains(test.name())
                        && test.operands().size() == 2);
    }
}
