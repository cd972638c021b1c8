package dev.truesize.read.source.use.size;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXBaseSpecifier;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CompoundStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Namespace;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StaticAssert;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TemplateRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;

import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A concept, an alias or a trait can choose code by {@code sizeof(T)}, and libclang shows no instantiation of it. This finds
 * such templates and those that use them, and casts doubt on their arguments.
 */
public final class SizeTests {
    private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=");
    private static final Set<Integer> NAMES =
            Set.of(CXCursor_TemplateRef(), CXCursor_TypeRef(), CXCursor_DeclRefExpr());

    /** The traits and operators whose values rest on the size, the padding or the order of members. */
    private static final List<String> TRAITS = List.of(
            "has_unique_object_representations",
            "is_layout_compatible",
            "is_corresponding_member",
            "is_pointer_interconvertible_with_class",
            "aligned_union",
            "datasizeof",
            "@encode");

    /** These take an aggregate's members in their order. */
    private static final List<String> CONSTRUCTION_TRAITS =
            List.of("is_constructible", "is_nothrow_constructible", "is_trivially_constructible", "constructible_from");

    /** A class has no standard layout if its first member has the type of a base. */
    private static final List<String> BASE_TRAITS =
            List.of("is_standard_layout", "is_pod", "is_pointer_interconvertible_base_of");

    private final UseLog log;
    private final UserTypes types;
    private final Set<String> templates = new HashSet<>();

    public SizeTests(UseLog log, UserTypes types) {
        this.log = log;
        this.types = types;
    }

    /** {@code code} is all that was read, instantiations included. Returns the names of the templates that test a size. */
    public Set<String> read(List<Cursor> declarations, List<Cursor> code) {
        Map<String, TranslationUnit> files = declarations.stream()
                .filter(one -> !one.place().path().isEmpty())
                .collect(Collectors.toMap(one -> one.place().path(), Cursor::owner, (first, _) -> first, TreeMap::new));
        files.forEach(this::readTraits);
        List<Cursor> all =
                declarations.stream().flatMap(SizeTests::outsideNamespaces).toList();
        all.stream().filter(SizeTests::testsSize).forEach(template -> templates.add(template.name()));

        if (templates.isEmpty()) {
            return templates;
        }
        all.forEach(this::readNames);
        code.stream()
                .filter(function -> function.isTemplateInstance() && templates.contains(function.name()))
                .forEach(function -> doubt(types.mentionedBy(function), function.name(), function));
        return templates;
    }

    /** libclang does not show what a trait or a requirement is asked about in a template, so that may be any type. */
    private void readTraits(String path, TranslationUnit parsed) {
        if (Stream.of(TRAITS, CONSTRUCTION_TRAITS, BASE_TRAITS, List.of("requires"))
                .flatMap(List::stream)
                .noneMatch(parsed.bytes(path)::contains)) {
            return;
        }
        SourceText text = parsed.text(path);
        firstOf(TRAITS, text).ifPresent(trait -> testedBy(types.all(), trait, path, parsed));
        firstOf(CONSTRUCTION_TRAITS, text)
                .or(() -> requirementThatBuilds(text.code()))
                .ifPresent(word -> testedBy(types.aggregates(), word, path, parsed));
        firstOf(BASE_TRAITS, text)
                .ifPresent(trait -> testedBy(
                        types.allBut(record -> record.declaration()
                                .pattern()
                                .children(CXCursor_CXXBaseSpecifier())
                                .isEmpty()),
                        trait,
                        path,
                        parsed));
    }

    private void testedBy(List<String> records, Token word, String path, TranslationUnit parsed) {
        log.add(new Use(
                records,
                Use.Extent.HELD,
                Use.Grade.DOUBT,
                "may have its layout tested by " + word.text(),
                parsed.location(new TranslationUnit.Place(path, word.line(), word.start()))));
    }

    private static Optional<Token> firstOf(List<String> traits, SourceText text) {
        return Stream.concat(text.code().stream(), text.directives().stream().flatMap(one -> one.tokens().stream()))
                .filter(word ->
                        word.kind() != Token.Kind.LITERAL && traits.stream().anyMatch(word.text()::contains))
                .findFirst();
    }

    /** Such as {@code requires { T{1, 2}; }}, which holds or not by the order of an aggregate's members. */
    private static Optional<Token> requirementThatBuilds(Tokens code) {
        Set<String> parameters = code.findAll("typename", "class")
                .mapToObj(at -> code.get(at + 1).text())
                .collect(Collectors.toSet());
        return code.findAll("requires")
                .filter(at -> {
                    int open = code.skip(at + 1, "(");
                    return code.get(open).is("{")
                            && IntStream.range(open + 1, code.closing(open))
                                    .anyMatch(word -> buildsFromValues(code, word, parameters));
                })
                .mapToObj(code::get)
                .findFirst();
    }

    private static boolean buildsFromValues(Tokens code, int at, Set<String> parameters) {
        Token type = code.get(at);
        return code.get(at + 1).is("{")
                ? (type.isWord() || type.is(">")) && !code.get(at + 2).is("}")
                : code.get(at + 1).is("(")
                        && parameters.contains(type.text())
                        && !code.get(at + 2).is(")");
    }

    private static Stream<Cursor> outsideNamespaces(Cursor declaration) {
        return declaration.is(CXCursor_Namespace())
                ? declaration.children().stream().flatMap(SizeTests::outsideNamespaces)
                : Stream.of(declaration);
    }

    /** Concepts, and templates of aliases and variables, are what is left. */
    private static boolean isTemplate(Cursor declaration) {
        return declaration.isInTemplate()
                || !(Scopes.isFunction(declaration) || declaration.isRecord() || declaration.is(CXCursor_VarDecl()));
    }

    /** The bodies of functions are read in their instantiations, and the compiler checks an assertion again. */
    private static boolean testsSize(Cursor template) {
        if (template.is(CXCursor_UnexposedDecl()) && template.children().isEmpty()) {
            // libclang shows nothing of a variable template.
            return template.owner().holds(template.source(), "sizeof");
        }
        Stream<Cursor> inParameters = template.isInTemplate()
                ? template.children().stream()
                        .filter(child -> child.end().offset() < template.place().offset())
                : Stream.empty();
        Stream<Cursor> comparisons =
                template
                        .descendants(CXCursor_CompoundStmt(), CXCursor_StaticAssert(), CXCursor_BinaryOperator())
                        .stream()
                        .filter(code -> code.is(CXCursor_BinaryOperator()))
                        .flatMap(code -> Stream.concat(
                                Stream.of(code), code.allDescendants(Set.of(CXCursor_BinaryOperator())).stream()))
                        .filter(operation -> COMPARISONS.contains(operation.operator()));
        return Stream.concat(inParameters, comparisons)
                .flatMap(code -> code.descendants(CXCursor_UnaryExpr()).stream())
                .flatMap(size -> size.children().stream())
                .anyMatch(operand -> Syntax.isDependent(operand.type()));
    }

    /** The arguments of a template are among the types that its line names after it. */
    private void readNames(Cursor declaration) {
        Optional<Cursor> latest = Optional.empty();
        for (Cursor name : declaration.allDescendants(NAMES)) {
            if (templates.contains(name.referenced().name())) {
                latest = Optional.of(name);
            } else if (name.is(CXCursor_TypeRef())) {
                latest.filter(template ->
                                template.place().line() == name.place().line())
                        .ifPresent(template -> doubt(
                                types.held(name.type()), template.referenced().name(), name));
            }
        }
        if (latest.isPresent() && isTemplate(declaration)) {
            templates.add(declaration.name());
        }
    }

    private void doubt(List<String> records, String template, Cursor where) {
        log.add(new Use(
                records,
                Use.Extent.HELD,
                Use.Grade.DOUBT,
                "may have its size compared by " + template,
                where.location()));
    }
}
