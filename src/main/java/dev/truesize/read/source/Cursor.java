package dev.truesize.read.source;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassTemplatePartialSpecialization;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StructDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedAttr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXLinkage_External;
import static dev.truesize.jextract.libclang.Index_h.CXObjCPropertyAttr_class;
import static dev.truesize.jextract.libclang.Index_h.CX_CXXProtected;
import static dev.truesize.jextract.libclang.Index_h.CX_CXXPublic;
import static dev.truesize.read.source.Query.Ahead.ALWAYS;
import static dev.truesize.read.source.Query.Ahead.EXCEPT_IN_CPP;
import static dev.truesize.read.source.Query.Ahead.NEVER;
import static java.util.stream.Collectors.joining;

import dev.truesize.model.Location;
import dev.truesize.model.Symbols;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A node of clang's syntax tree.
 *
 * @param identity the address of the declaration, which is what {@code clang_equalCursors} compares
 */
record Cursor(TranslationUnit owner, int number, int kind, long identity) implements Node {
    private static final Query<List<Cursor>> CHILDREN = new Query<>("children", Reply::cursors, ALWAYS);
    private static final Query<List<Cursor>> OUTER_DESCENDANTS =
            new Query<>("outer_descendants", Reply::cursors, NEVER);
    private static final Query<List<Cursor>> ALL_DESCENDANTS = new Query<>("all_descendants", Reply::cursors, NEVER);
    private static final Query<TranslationUnit.Place> PLACE = new Query<>("place", Reply::place, ALWAYS);
    private static final Query<TranslationUnit.Place> START = new Query<>("start", Reply::place, ALWAYS);
    private static final Query<TranslationUnit.Place> END = new Query<>("end", Reply::place, ALWAYS);
    private static final Query<Integer> RAW_PLACE = new Query<>("raw_place", Reply::integer, ALWAYS);
    private static final Query<Boolean> IN_SYSTEM_HEADER = new Query<>("in_system_header", Reply::truth, ALWAYS);
    private static final Query<Integer> PROPERTY_ATTRIBUTES =
            new Query<>("property_attributes", Reply::integer, ALWAYS);
    private static final Query<String> PRINTED = new Query<>("printed", Reply::text, NEVER);
    private static final Query<String> PRINTED_IF_ATTRIBUTED =
            new Query<>("printed_if_attributed", Reply::text, EXCEPT_IN_CPP);
    private static final Query<Symbols.Value> VALUE = new Query<>("value", Reply::value, EXCEPT_IN_CPP);
    private static final Query<String> NAME = Query.text("clang_getCursorSpelling", ALWAYS);
    private static final Query<String> MANGLED_NAME = Query.text("clang_Cursor_getMangling", NEVER);
    private static final Query<Cursor> PARENT = Query.cursor("clang_getCursorSemanticParent", ALWAYS);
    private static final Query<Cursor> DEFINITION = Query.cursor("clang_getCursorDefinition", ALWAYS);
    private static final Query<Cursor> REFERENCED = Query.cursor("clang_getCursorReferenced", EXCEPT_IN_CPP);
    private static final Query<Cursor> FIRST = Query.cursor("clang_getCanonicalCursor", ALWAYS);
    private static final Query<Cursor> TEMPLATE = Query.cursor("clang_getSpecializedCursorTemplate", ALWAYS);
    private static final Query<ClangType> TYPE = Query.type("clang_getCursorType", ALWAYS);
    private static final Query<ClangType> TYPEDEF_TARGET = Query.type("clang_getTypedefDeclUnderlyingType", ALWAYS);
    private static final Query<ClangType> ENUM_STORAGE = Query.type("clang_getEnumDeclIntegerType", EXCEPT_IN_CPP);
    private static final Query<Boolean> IS_INVALID = Query.whether("clang_isInvalidDeclaration", ALWAYS);
    private static final Query<Boolean> HAS_ATTRIBUTES = Query.whether("clang_Cursor_hasAttrs", ALWAYS);
    private static final Query<Boolean> IS_DEFINITION = Query.whether("clang_isCursorDefinition", ALWAYS);
    private static final Query<Boolean> IS_NAMELESS = Query.whether("clang_Cursor_isAnonymous", ALWAYS);
    private static final Query<Boolean> IS_ANONYMOUS_MEMBER =
            Query.whether("clang_Cursor_isAnonymousRecordDecl", ALWAYS);
    private static final Query<Boolean> IS_FUNCTION_LIKE = Query.whether("clang_Cursor_isMacroFunctionLike", ALWAYS);
    private static final Query<Integer> BIT_WIDTH = Query.integer("clang_getFieldDeclBitWidth", EXCEPT_IN_CPP);
    private static final Query<Integer> LINKAGE = Query.integer("clang_getCursorLinkage", EXCEPT_IN_CPP);
    private static final Query<Integer> ACCESS = Query.integer("clang_getCXXAccessSpecifier", ALWAYS);
    private static final Query<Long> UNSIGNED_VALUE =
            Query.longInteger("clang_getEnumConstantDeclUnsignedValue", EXCEPT_IN_CPP);
    private static final Query<Long> SIGNED_VALUE = Query.longInteger("clang_getEnumConstantDeclValue", EXCEPT_IN_CPP);

    boolean isRecord() {
        return is(CXCursor_StructDecl()) || is(CXCursor_UnionDecl()) || is(CXCursor_ClassDecl());
    }

    String name() {
        return ask(NAME);
    }

    /** A declaration as clang would write it: macros expanded, and without its body. */
    String printed() {
        return ask(PRINTED);
    }

    /** {@link #printed}, or empty for one with no attribute. That makes it cheap enough to read ahead. */
    String printedIfAttributed() {
        return ask(PRINTED_IF_ATTRIBUTED);
    }

    /** {@link #printed} for many, in one round trip. */
    static List<String> printed(List<Cursor> declarations) {
        return declarations.isEmpty()
                ? List.of()
                : declarations.getFirst().owner.answers().learn(declarations, PRINTED);
    }

    List<Cursor> children() {
        return ask(CHILDREN);
    }

    List<Cursor> children(int kind) {
        return children().stream().filter(child -> child.is(kind)).toList();
    }

    /** The cursors of these kinds at any depth, but not inside one another. */
    List<Cursor> descendants(Integer... kinds) {
        return descendants(List.of(this), OUTER_DESCENDANTS, Set.of(kinds)).getFirst();
    }

    private static List<List<Cursor>> descendants(List<Cursor> roots, Query<List<Cursor>> query, Set<Integer> kinds) {
        return roots.isEmpty()
                ? List.of()
                : roots.getFirst()
                        .owner
                        .answers()
                        .fetch(roots, query, kinds.stream().map(String::valueOf).collect(joining(",", ",", ",")));
    }

    /** The scope that it is declared in. */
    Cursor parent() {
        return ask(PARENT);
    }

    /** What defines the entity that this declares or names. For a reference to an Objective-C class, its interface. */
    Cursor definition() {
        return ask(DEFINITION);
    }

    /** As it is written. */
    String source() {
        return owner.source(start(), end());
    }

    boolean isInvalid() {
        return ask(IS_INVALID);
    }

    /** Whether both names stand at one place, which tells apart even two in one macro's expansion. */
    boolean isAt(Cursor other) {
        return ask(RAW_PLACE).equals(other.ask(RAW_PLACE));
    }

    /** The children, if any of them is an attribute. Most declarations have none, which spares the visit. */
    List<Cursor> attributes() {
        return hasAttributes() ? children() : List.of();
    }

    boolean hasAttributes() {
        return ask(HAS_ATTRIBUTES);
    }

    TranslationUnit.Place place() {
        return ask(PLACE);
    }

    Location location() {
        return owner.location(place());
    }

    TranslationUnit.Place start() {
        return ask(START);
    }

    TranslationUnit.Place end() {
        return ask(END);
    }

    boolean isInSystemHeader() {
        return ask(IN_SYSTEM_HEADER);
    }

    /** The declaration that a reference names. */
    Cursor referenced() {
        return ask(REFERENCED);
    }

    boolean isClassProperty() {
        return hasPropertyAttribute(CXObjCPropertyAttr_class());
    }

    /** Whether a property is written with any of these. */
    boolean hasPropertyAttribute(int mask) {
        return (ask(PROPERTY_ATTRIBUTES) & mask) != 0;
    }

    /** A declaration as it is written, up to its name. */
    String sourceBeforeName() {
        return owner.source(start(), place());
    }

    boolean isDefinition() {
        return ask(IS_DEFINITION);
    }

    /** The first of this entity's declarations. */
    Cursor first() {
        return ask(FIRST);
    }

    /** Whether a record or enum has neither a tag nor a typedef name. */
    boolean isNameless() {
        return ask(IS_NAMELESS);
    }

    boolean isAnonymousMember() {
        return ask(IS_ANONYMOUS_MEMBER);
    }

    boolean isTemplateInstance() {
        return ask(TEMPLATE).identity() != 0;
    }

    /** Whether this attribute was put there by a pragma, and so is written nowhere. */
    boolean isPragmaAttribute() {
        return is(CXCursor_UnexposedAttr()) && place().line() == 0;
    }

    OptionalInt bitWidth() {
        int width = ask(BIT_WIDTH);
        return width < 0 ? OptionalInt.empty() : OptionalInt.of(width);
    }

    long enumeratorValue() {
        return ask(UNSIGNED_VALUE);
    }

    BigInteger enumeratorValue(boolean signed) {
        return signed
                ? BigInteger.valueOf(ask(SIGNED_VALUE))
                : new BigInteger(Long.toUnsignedString(enumeratorValue()));
    }

    boolean isFunctionLikeMacro() {
        return ask(IS_FUNCTION_LIKE);
    }

    boolean hasExternalLinkage() {
        return ask(LINKAGE) == CXLinkage_External();
    }

    /** A function's name in an object file. */
    String mangledName() {
        return ask(MANGLED_NAME);
    }

    /** The value of a variable's initialiser. */
    Symbols.Value evaluate() {
        return ask(VALUE);
    }

    ClangType type() {
        return ask(TYPE);
    }

    ClangType typedefTarget() {
        return ask(TYPEDEF_TARGET);
    }

    ClangType enumStorage() {
        return ask(ENUM_STORAGE);
    }

    boolean isClassTemplate() {
        return is(CXCursor_ClassTemplate()) || is(CXCursor_ClassTemplatePartialSpecialization());
    }

    /** {@code public}, {@code protected} or {@code private}, in C++. */
    String access() {
        int access = ask(ACCESS);
        return access == CX_CXXPublic() ? "public" : access == CX_CXXProtected() ? "protected" : "private";
    }

    /** Those inside one another too. */
    List<Cursor> allDescendants(Set<Integer> kinds) {
        return allDescendants(List.of(this), kinds).getFirst();
    }

    /** The same for many, in one round trip. */
    static List<List<Cursor>> allDescendants(List<Cursor> roots, Set<Integer> kinds) {
        return descendants(roots, ALL_DESCENDANTS, kinds);
    }
}
