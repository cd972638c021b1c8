package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_ArraySubscriptExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_IfStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StaticAssert;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TemplateRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_UInt;
import static dev.truesize.jextract.libclang.Index_h.CXType_ULong;
import static dev.truesize.jextract.libclang.Index_h.CXType_ULongLong;
import static dev.truesize.jextract.libclang.Index_h.CXType_Void;

import dev.truesize.model.CppNames;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * C++ also has expressions in bases, in the parameters of templates, in aliases and in concepts. They are not read as code,
 * and so cast doubt on every object in them. So does the code that a constant discards.
 */
final class ConstantExpressions {
    /** These are read as code, or checked again by the compiler. Sizes have a reader of their own. */
    private static final Set<Integer> READ_ELSEWHERE = Set.of(
            CXCursor_VarDecl(),
            CXCursor_FieldDecl(),
            CXCursor_EnumDecl(),
            CXCursor_StaticAssert(),
            CXCursor_UnaryExpr());

    private static final Set<Integer> BUILDERS = Set.of(CXCursor_InitListExpr(), CXCursor_CallExpr());

    /** Libraries that also serve older standards have a macro for it, such as {@code IF_CONSTEXPR}. */
    private static final Pattern IF_CONSTEXPR = Pattern.compile("(?i)[\\w\\s]*constexpr");

    private final UseLog log;
    private final UserTypes types;
    private final Set<Long> seen = new HashSet<>();
    private final Map<Long, List<Cursor>> switches = new HashMap<>();

    ConstantExpressions(UseLog log, UserTypes types) {
        this.log = log;
        this.types = types;
    }

    /** {@code scopes} are all the classes and class templates, those inside functions too, and the code that was read. */
    void read(List<Cursor> declarations, List<Cursor> scopes) {
        declarations.forEach(this::scan);
        for (Cursor scope : scopes) {
            if (scope.isRecord() || scope.isClassTemplate()) {
                scope.children().forEach(this::scan);
            } else if (Scopes.isFunction(scope) && scope.isTemplateInstance()) {
                switches.computeIfAbsent(scope.pattern().identity(), _ -> switchesIn(scope.pattern()))
                        .forEach(statement -> doubtDiscarded(statement, scope));
            }
        }
    }

    /** Each {@code if constexpr} that the build can decide, whatever the template's arguments are. */
    private static List<Cursor> switchesIn(Cursor template) {
        return template.allDescendants(Set.of(CXCursor_IfStmt())).stream()
                .filter(statement -> IF_CONSTEXPR.matcher(statement.source()).lookingAt()
                        && statement.operands().stream().limit(1).anyMatch(ConstantExpressions::hasFixedPart))
                .toList();
    }

    private static boolean hasFixedPart(Cursor condition) {
        Cursor bare = Syntax.bare(condition);
        return Syntax.constant(condition).isPresent()
                || (Operators.handles(bare)
                        && !bare.is(CXCursor_ArraySubscriptExpr())
                        && Set.of("&&", "||", "!").contains(bare.operator())
                        && bare.operands().stream().anyMatch(ConstantExpressions::hasFixedPart));
    }

    /** An instantiation lacks the branch that this build discards. */
    private void doubtDiscarded(Cursor statement, Cursor instance) {
        boolean builds = statement.allDescendants(BUILDERS).stream().anyMatch(ConstantExpressions::buildsUnknownType);
        log.doubt(
                Stream.of(
                                types.mentionedBy(instance).stream(),
                                statement.allDescendants(Set.of(CXCursor_TypeRef(), CXCursor_DeclRefExpr())).stream()
                                        .filter(name -> !Syntax.isDependent(name.type()))
                                        .flatMap(name -> types.mentioned(name.type()).stream()),
                                builds ? types.aggregates().stream() : Stream.<String>empty())
                        .flatMap(some -> some)
                        .toList(),
                "may be used in a branch of if constexpr that this build discards",
                statement);
    }

    private void scan(Cursor cursor) {
        if (READ_ELSEWHERE.contains(cursor.kind())
                || Scopes.isFunction(cursor)
                || cursor.isRecord()
                || cursor.isClassTemplate()) {
            return;
        }
        if (cursor.is(CXCursor_FunctionTemplate())) {
            head(cursor);
            return;
        }
        if (cursor.is(CXCursor_MemberRef())) {
            doubt(types.ownersOf(cursor.referenced()), cursor);
        } else if (cursor.isExpression()) {
            doubt(
                    takesUnknownOffset(cursor)
                            ? types.all()
                            : buildsUnknownType(cursor) ? types.aggregates() : types.held(cursor.type()),
                    cursor);
            if (Syntax.isVariableInstance(cursor.referenced())
                    && UserTypes.isUsers(cursor.referenced())
                    && seen.add(cursor.referenced().identity())) {
                cursor.referenced().initialiser().ifPresent(this::scan);
            }
        }
        cursor.children().forEach(this::scan);
    }

    /** What follows the name is read in the instantiations, but a signature that does not fit the present order has none. */
    private void head(Cursor template) {
        for (Cursor child : template.children()) {
            if (child.end().offset() <= template.place().offset()) {
                scan(child);
            } else if ((child.isExpression() || child.is(CXCursor_ParmDecl()))
                    && !CppNames.simple(template.name())
                            .equals(template.parent().name())) {
                Stream.concat(Stream.of(child), child.allDescendants(BUILDERS).stream())
                        .filter(ConstantExpressions::buildsUnknownType)
                        .forEach(code -> doubt(types.aggregates(), code));
            }
        }
    }

    /** Of {@code offsetof(T, member)} libclang shows only the {@code T}. */
    private static boolean takesUnknownOffset(Cursor code) {
        return code.is(CXCursor_UnexposedExpr())
                && Set.of(CXType_ULong(), CXType_ULongLong(), CXType_UInt())
                        .contains(code.type().canonical().kind())
                && code.children().stream()
                        .anyMatch(type -> type.is(CXCursor_TemplateRef())
                                || (type.is(CXCursor_TypeRef()) && Syntax.isDependent(type.type())));
    }

    /** Such as {@code T{1, 2}} or {@code T(1)}, or a list whose type libclang does not show. */
    private static boolean buildsUnknownType(Cursor code) {
        if (code.is(CXCursor_InitListExpr())) {
            return (code.type().is(CXType_Void()) || Syntax.isDependent(code.type()))
                    && !code.operands().isEmpty();
        }
        return code.is(CXCursor_CallExpr())
                && Syntax.isDependent(code.type())
                && !code.operands().isEmpty()
                && code.children().getFirst().is(CXCursor_TypeRef());
    }

    private void doubt(List<String> records, Cursor where) {
        log.doubt(records, "may be used in a constant expression that was not read", where);
    }
}
