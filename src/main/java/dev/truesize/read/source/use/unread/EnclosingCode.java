package dev.truesize.read.source.use.unread;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_LambdaExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TemplateTypeParameter;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeAliasDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypedefDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;

import dev.truesize.model.Graphs;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.token.Directive;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which types unread tokens can reach, from the functions, variables and classes that they lie in. */
final class EnclosingCode {
    /** What can place a member in another way. A colon may start the width of a bit-field. */
    private static final Set<String> PLACEMENTS =
            Set.of("alignas", "_Alignas", "align", "aligned", "__aligned__", "packed", "__packed__", ":");

    private static final Set<Integer> ALIASES = Set.of(CXCursor_TypedefDecl(), CXCursor_TypeAliasDecl());

    private final UserTypes types;
    private final Map<String, List<Cursor>> scopesByFile;

    /** For each file, the directives inside a scope that may include it, such as a table's rows or a function's body. */
    private final Map<String, List<Site>> includers = new HashMap<>();

    private @Nullable Set<String> membersWithRecords;

    /** A token, and its file. */
    record Site(String path, Token token) {}

    EnclosingCode(UserTypes types, List<Cursor> scopes) {
        this.types = types;
        this.scopesByFile = scopes.stream()
                .collect(Collectors.groupingBy(scope -> scope.start().path()));
    }

    List<Cursor> scopesIn(String path) {
        return scopesByFile.getOrDefault(path, List.of());
    }

    Stream<Cursor> scopesAround(Site site) {
        return scopesIn(site.path()).stream().filter(scope -> encloses(scope, site.token()));
    }

    /** A macro in place of the header's name can name any of the files. */
    void noteInclude(String path, Directive include, Collection<String> files) {
        Site site = new Site(path, include.tokens().get(0));
        if (scopesAround(site).findAny().isPresent()) {
            files.stream()
                    .filter(file -> include.header()
                            .map(header -> file.endsWith(
                                    header.name().substring(header.name().lastIndexOf('/') + 1)))
                            .orElse(true))
                    .forEach(file -> includers
                            .computeIfAbsent(file, _ -> new ArrayList<>())
                            .add(site));
        }
    }

    /** A token's own site, and those of the directives that put its file inside a scope. */
    Set<Site> sitesOf(Site own) {

        return Graphs.reachable(List.of(own), site -> includers.getOrDefault(site.path(), List.of()));
    }

    /** {@code isNamed} tells the words that the unread code has. */
    List<String> reachedFrom(Site site, Predicate<String> isNamed) {
        // An attribute may also follow a record's closing brace.
        Stream<Cursor> justEnded = PLACEMENTS.stream().anyMatch(isNamed)
                ? scopesIn(site.path()).stream()
                        .filter(scope -> scope.isRecord()
                                && scope.end().line() == site.token().line())
                : Stream.empty();
        return Stream.concat(scopesAround(site), justEnded)
                .flatMap(scope -> Stream.of(
                                reachedIn(scope, isNamed, site.token()),
                                argumentsOf(scope, isNamed),
                                initialisedBy(scope, site.token()))
                        .flatMap(some -> some))
                .distinct()
                .toList();
    }

    /** The types whose new order can move a token, as it lies among their members or in a constructor's list. */
    List<String> typesThatMove(Site site) {
        int offset = site.token().start();
        List<Cursor> scopes = scopesAround(site).toList();
        int innermostBody = scopes.stream()
                .filter(Scopes::isFunction)
                .flatMap(function -> function.children(CXCursor_CompoundStmt()).stream())
                .mapToInt(body -> body.start().offset())
                .filter(start -> start <= offset)
                .max()
                .orElse(-1);
        return scopes.stream()
                .filter(scope -> scope.start().offset() > innermostBody)
                .flatMap(scope -> hasMembers(scope)
                        ? Stream.of(types.id(scope))
                        : scope.is(CXCursor_Constructor()) ? types.ownersOf(scope).stream() : Stream.empty())
                .distinct()
                .toList();
    }

    /** The class whose members such a branch lies among, if the branch may add one that runs code in its turn. */
    List<String> builtWith(Tokens branch, String path) {
        Site site = new Site(path, branch.get(0));
        boolean declaresData = branch.containsAny("=") || !branch.containsAny("(");
        return scopesAround(site)
                .filter(scope -> scope.owner().isCpp() && (scope.isRecord() || scope.isClassTemplate()))
                .filter(record -> declaresData && branch.containsAny(";") && !isInMethod(record, site.token()))
                .filter(record -> !record.type().isPlainOldData())
                .map(types::id)
                .toList();
    }

    /** Whether some member of this name is a record of the user's, or leads to one. */
    boolean mayLeadToRecord(String member) {
        if (membersWithRecords == null) {
            membersWithRecords = scopesByFile.values().stream()
                    .flatMap(List::stream)
                    .filter(EnclosingCode::hasMembers)
                    .flatMap(record -> record.children().stream())
                    .filter(field -> Syntax.isMember(field)
                            && (Syntax.isDependent(field.type())
                                    || !types.mentioned(field.type()).isEmpty()))
                    .map(Cursor::name)
                    .collect(Collectors.toSet());
        }
        return membersWithRecords.contains(member);
    }

    /** In C++ a member's default value, and one in a constructor's list, is worked out in the member's turn. */
    private Stream<String> initialisedBy(Cursor scope, Token token) {
        if (scope.is(CXCursor_Constructor())) {
            return scope.operands().stream().anyMatch(value -> encloses(value, token))
                    ? types.ownersOf(scope).stream()
                    : Stream.empty();
        }
        boolean isDefault = scope.owner().isCpp()
                && (scope.isRecord() || scope.isClassTemplate())
                && scope.children().stream()
                        .filter(field -> Syntax.isMember(field) && field.place().offset() < token.start())
                        .filter(field ->
                                !field.type().isArray() || field.source().contains("{"))
                        .anyMatch(field -> field.operands().stream().anyMatch(value -> encloses(value, token)));
        return isDefault ? Stream.of(types.id(scope)) : Stream.empty();
    }

    private static boolean hasMembers(Cursor scope) {
        return scope.isRecord() || scope.isClassTemplate() || ObjCTypes.hasIvars(scope);
    }

    /** Of an Objective-C class, only the ivars count. */
    private static boolean encloses(Cursor code, Token token) {
        return code.start().offset() <= token.start()
                && token.start() < code.end().offset()
                && (!ObjCTypes.hasIvars(code)
                        || token.line()
                                <= code.children(CXCursor_ObjCIvarDecl())
                                        .getLast()
                                        .end()
                                        .line());
    }

    private Stream<String> reachedIn(Cursor scope, Predicate<String> isNamed, Token first) {
        if (hasMembers(scope)) {
            // In C++ a default value, or a method that only another build has, can read the members.
            boolean readsMember = scope.owner().isCpp()
                    && !isInMethod(scope, first)
                    && scope.children().stream()
                            .filter(Syntax::isMember)
                            .map(Cursor::name)
                            .anyMatch(isNamed);
            boolean placesMember =
                    !isInMethod(scope, first) && PLACEMENTS.stream().anyMatch(isNamed);
            return readsMember || placesMember || isNamed.test("this") ? Stream.of(types.id(scope)) : Stream.empty();
        }
        if (!Scopes.isFunction(scope)) {
            // A variable's declaration may hold the definition of its type, which is a scope of its own.
            return scope.children().stream().anyMatch(child -> child.isRecord() && encloses(child, first))
                    ? Stream.empty()
                    : types.mentioned(scope.type()).stream();
        }
        Stream<Cursor> members = scope.parent().isRecord() ? scope.parent().type().fields().stream() : Stream.empty();
        boolean namesObject = ObjCTypes.isMethod(scope) && (isNamed.test("self") || isNamed.test("super"));
        Stream<String> reached = Stream.of(
                        scope
                                .allDescendants(
                                        Set.of(CXCursor_VarDecl(), CXCursor_ParmDecl(), CXCursor_InitListExpr()))
                                .stream()
                                .filter(code ->
                                        (!code.isExpression() && isNamed.test(code.name())) || encloses(code, first))
                                .map(Cursor::type),
                        Stream.of(scope.parent().type())
                                .filter(_ -> isNamed.test("this")
                                        || members.map(Cursor::name).anyMatch(isNamed)),
                        Stream.of(scope.type())
                                .filter(_ ->
                                        Stream.of("asm", "__asm", "__asm__").anyMatch(isNamed)),
                        isNamed.test("return") ? resultsAt(scope, first) : Stream.<ClangType>empty())
                .flatMap(some -> some)
                .flatMap(type -> types.mentioned(type).stream());
        return namesObject ? Stream.concat(reached, Stream.of(types.id(ObjCTypes.classOf(scope.parent())))) : reached;
    }

    /** A lambda has a result of its own, which is among the types that its head names. */
    private static Stream<ClangType> resultsAt(Cursor function, Token token) {
        return Stream.concat(
                Stream.of(Syntax.resultOf(function)),
                function.allDescendants(Set.of(CXCursor_LambdaExpr())).stream()
                        .filter(lambda -> encloses(lambda, token))
                        .flatMap(lambda -> lambda.children(CXCursor_TypeRef()).stream())
                        .map(Cursor::type));
    }

    private static boolean isInMethod(Cursor record, Token token) {
        return record.children().stream()
                .anyMatch(child ->
                        (Scopes.isFunction(child) || child.is(CXCursor_FunctionTemplate())) && encloses(child, token));
    }

    /** In an instantiation, a template's parameter or an alias of one can stand for any of the arguments. */
    private Stream<String> argumentsOf(Cursor scope, Predicate<String> isNamed) {
        List<Cursor> instances = Stream.iterate(scope, one -> one.identity() != 0, Cursor::parent)
                .filter(Cursor::isTemplateInstance)
                .toList();
        boolean namesParameter = instances.stream()
                .flatMap(instance ->
                        Stream.concat(instance.pattern().children().stream(), scope.allDescendants(ALIASES).stream()))
                .anyMatch(child -> (child.is(CXCursor_TemplateTypeParameter()) || Scopes.isTypedef(child))
                        && isNamed.test(child.name()));
        return namesParameter ? types.argumentsOfSize(scope, Long.MAX_VALUE, true).stream() : Stream.empty();
    }
}
