package dev.truesize.read.source.use.size;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A concept, an alias or a trait can choose code by {@code sizeof(T)}, and libclang shows no instantiation of it. This finds
 * such templates and those that use them, and casts doubt on their arguments.
 */
public final class SizeTests {
    private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=");
    private static final Set<Integer> NAMES =
            Set.of(CXCursor_TemplateRef(), CXCursor_TypeRef(), CXCursor_DeclRefExpr());

    /** The standard's and clang's traits whose values rest on the size, the padding or the order of members. */
    private static final List<String> TRAITS = List.of(
            "has_unique_object_representations",
            "is_layout_compatible",
            "is_corresponding_member",
            "is_pointer_interconvertible_with_class",
            "aligned_union",
            "datasizeof");

    private final UseLog log;
    private final UserTypes types;
    private final Set<String> templates = new HashSet<>();

    public SizeTests(UseLog log, UserTypes types) {
        this.log = log;
        this.types = types;
    }

    /** {@code code} is all that was read, instantiations included. */
    public void read(List<Cursor> declarations, List<Cursor> code) {
        declarations.stream()
                .collect(Collectors.toMap(one -> one.place().path(), Cursor::owner, (first, _) -> first, TreeMap::new))
                .forEach(this::readTraits);
        List<Cursor> all =
                declarations.stream().flatMap(SizeTests::outsideNamespaces).toList();
        all.stream().filter(SizeTests::testsSize).forEach(template -> templates.add(template.name()));

        if (templates.isEmpty()) {
            return;
        }
        all.forEach(this::readNames);
        code.stream()
                .filter(function -> function.isTemplateInstance() && templates.contains(function.name()))
                .forEach(function -> doubt(types.mentionedBy(function), function.name(), function));
    }

    /** libclang does not show what a trait is asked about in a template, so that may be any type. */
    private void readTraits(String path, TranslationUnit parsed) {
        if (path.isEmpty() || TRAITS.stream().noneMatch(parsed.bytes(path)::contains)) {
            return;
        }
        SourceText text = parsed.text(path);
        Stream.concat(text.code().stream(), text.directives().stream().flatMap(one -> one.tokens().stream()))
                .filter(word -> word.isWord() && TRAITS.stream().anyMatch(word.text()::contains))
                .findFirst()
                .ifPresent(trait -> log.add(new Use(
                        types.all(),
                        Use.Extent.HELD,
                        Use.Grade.DOUBT,
                        "may have its layout tested by " + trait.text(),
                        parsed.location(new TranslationUnit.Place(path, trait.line(), trait.start())))));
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
