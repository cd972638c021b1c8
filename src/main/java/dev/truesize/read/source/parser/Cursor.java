package dev.truesize.read.source.parser;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BuiltinBitCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassTemplatePartialSpecialization;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FirstExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FirstPreprocessing;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FirstStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_LastPreprocessing;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StructDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedAttr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXLinkage_External;
import static dev.truesize.jextract.libclang.Index_h.CX_CXXProtected;
import static dev.truesize.jextract.libclang.Index_h.CX_CXXPublic;
import static dev.truesize.jextract.libclang.Index_h.CX_SC_Extern;
import static dev.truesize.read.source.parser.Query.Ahead.ALWAYS;
import static dev.truesize.read.source.parser.Query.Ahead.EXCEPT_IN_CPP;
import static dev.truesize.read.source.parser.Query.Ahead.NEVER;
import static java.util.stream.Collectors.joining;

import dev.truesize.model.Location;
import dev.truesize.model.declared.Symbols;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A node of clang's syntax tree.
 *
 * @param identity the address of the declaration, which is what {@code clang_equalCursors} compares
 */
public record Cursor(TranslationUnit owner, int number, int kind, long identity) implements Node {
    private static final Query<List<Cursor>> CHILDREN = new Query<>("children", Reply::cursors, ALWAYS);
    private static final Query<List<Cursor>> CHILDREN_IF_ATTRIBUTED =
            new Query<>("children_if_attributed", Reply::cursors, ALWAYS);
    private static final Query<List<Cursor>> OUTER_DESCENDANTS =
            new Query<>("outer_descendants", Reply::cursors, NEVER);
    private static final Query<List<Cursor>> ALL_DESCENDANTS = new Query<>("all_descendants", Reply::cursors, NEVER);
    private static final Query<TranslationUnit.Place> PLACE = new Query<>("place", Reply::place, ALWAYS);
    private static final Query<TranslationUnit.Place> START = new Query<>("start", Reply::place, ALWAYS);
    private static final Query<TranslationUnit.Place> END = new Query<>("end", Reply::place, ALWAYS);
    private static final Query<Location> PRESUMED_START =
            new Query<>("presumed_start", reply -> new Location(reply.text(), reply.integer()), ALWAYS);
    private static final Query<Integer> RAW_PLACE = new Query<>("raw_place", Reply::integer, ALWAYS);
    private static final Query<Boolean> IN_SYSTEM_HEADER = new Query<>("in_system_header", Reply::truth, ALWAYS);
    private static final Query<Integer> PROPERTY_ATTRIBUTES =
            new Query<>("property_attributes", Reply::integer, ALWAYS);
    private static final Query<String> PRINTED = new Query<>("printed", Reply::text, NEVER);
    private static final Query<String> PRINTED_IF_ATTRIBUTED =
            new Query<>("printed_if_attributed", Reply::text, EXCEPT_IN_CPP);
    private static final Query<Symbols.Value> VALUE = new Query<>("value", Reply::value, EXCEPT_IN_CPP);
    private static final Query<List<Cursor>> ARGUMENTS = new Query<>("arguments", Reply::cursors, ALWAYS);
    private static final Query<String> UNARY_OPERATOR = new Query<>("unary_operator", Reply::text, ALWAYS);
    private static final Query<String> BINARY_OPERATOR = new Query<>("binary_operator", Reply::text, ALWAYS);
    private static final Query<String> USR = Query.text("clang_getCursorUSR", NEVER);
    private static final Query<Cursor> INITIALISER = Query.cursor("clang_Cursor_getVarDeclInitializer", ALWAYS);
    private static final Query<Boolean> IS_VIRTUAL = Query.whether("clang_CXXMethod_isVirtual", ALWAYS);
    private static final Query<Boolean> IS_DEFAULTED = Query.whether("clang_CXXMethod_isDefaulted", ALWAYS);
    private static final Query<Boolean> IS_PURE_VIRTUAL = Query.whether("clang_CXXMethod_isPureVirtual", ALWAYS);
    private static final Query<Integer> STORAGE_CLASS = Query.integer("clang_Cursor_getStorageClass", ALWAYS);
    private static final Query<Boolean> HAS_GLOBAL_STORAGE =
            Query.whether("clang_Cursor_hasVarDeclGlobalStorage", NEVER);
    private static final Query<Boolean> IS_INLINE = Query.whether("clang_Cursor_isFunctionInlined", ALWAYS);
    private static final Query<String> NAME = Query.text("clang_getCursorSpelling", ALWAYS);
    private static final Query<String> MANGLED_NAME = Query.text("clang_Cursor_getMangling", NEVER);
    private static final Query<Cursor> PARENT = Query.cursor("clang_getCursorSemanticParent", ALWAYS);
    private static final Query<Cursor> DEFINITION = Query.cursor("clang_getCursorDefinition", ALWAYS);
    private static final Query<Cursor> REFERENCED = Query.cursor("clang_getCursorReferenced", EXCEPT_IN_CPP);
    private static final Query<Cursor> FIRST = Query.cursor("clang_getCanonicalCursor", ALWAYS);
    private static final Query<Cursor> TEMPLATE = Query.cursor("clang_getSpecializedCursorTemplate", ALWAYS);
    private static final Query<ClangType> TYPE = Query.type("clang_getCursorType", ALWAYS);
    private static final Query<ClangType> RESULT = Query.type("clang_getCursorResultType", NEVER);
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
    private static final Query<Integer> VISIBILITY = Query.integer("clang_getCursorVisibility", NEVER);
    private static final Query<Integer> LINKAGE = Query.integer("clang_getCursorLinkage", EXCEPT_IN_CPP);
    private static final Query<Boolean> IS_THREAD_LOCAL = Query.whether("clang_getCursorTLSKind", NEVER);
    private static final Query<Integer> ACCESS = Query.integer("clang_getCXXAccessSpecifier", ALWAYS);
    private static final Query<Long> UNSIGNED_VALUE =
            Query.longInteger("clang_getEnumConstantDeclUnsignedValue", EXCEPT_IN_CPP);
    private static final Query<Long> SIGNED_VALUE = Query.longInteger("clang_getEnumConstantDeclValue", EXCEPT_IN_CPP);

    public boolean isRecord() {
        return is(CXCursor_StructDecl()) || is(CXCursor_UnionDecl()) || is(CXCursor_ClassDecl());
    }

    public String name() {
        return ask(NAME);
    }

    /** A declaration as clang would write it: macros expanded, and without its body. */
    public String printed() {
        return ask(PRINTED);
    }

    /** {@link #printed}, or empty if there is surely no attribute. libclang shows a class template's only in print. */
    public String printedIfAttributed() {
        return isClassTemplate() ? printed() : ask(PRINTED_IF_ATTRIBUTED);
    }

    public List<Cursor> children() {
        return ask(CHILDREN);
    }

    public List<Cursor> children(int kind) {
        return ofKind(kind, children());
    }

    private static List<Cursor> ofKind(int kind, List<Cursor> cursors) {
        return cursors.stream().filter(cursor -> cursor.is(kind)).toList();
    }

    /** The cursors of these kinds at any depth, but not inside one another. */
    public List<Cursor> descendants(Integer... kinds) {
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
    public Cursor parent() {
        return ask(PARENT);
    }

    /** What defines the entity that this declares or names. For a reference to an Objective-C class, its interface. */
    public Cursor definition() {
        return ask(DEFINITION);
    }

    /** As it is written. */
    public String source() {
        return owner.source(start(), end());
    }

    public boolean isInvalid() {
        return ask(IS_INVALID);
    }

    /** Whether both names stand at one place, which tells apart even two in one macro's expansion. */
    public boolean isAt(Cursor other) {
        return rawPlace() == other.rawPlace();
    }

    public int rawPlace() {
        return ask(RAW_PLACE);
    }

    /** The children, if any of them is an attribute. Most declarations have none, which spares the visit. */
    public List<Cursor> attributes() {
        return hasAttributes() ? ask(CHILDREN_IF_ATTRIBUTED) : List.of();
    }

    public List<Cursor> attributes(int kind) {
        return hasAttributes() ? ofKind(kind, attributes()) : List.of();
    }

    public boolean hasAttributes() {
        return ask(HAS_ATTRIBUTES);
    }

    public TranslationUnit.Place place() {
        return ask(PLACE);
    }

    public Location location() {
        return owner.location(place());
    }

    public TranslationUnit.Place start() {
        return ask(START);
    }

    public TranslationUnit.Place end() {
        return ask(END);
    }

    /** The start by the file names and line numbers of the preprocessor's output, which obey {@code #line}. */
    public Location presumedStart() {
        return ask(PRESUMED_START);
    }

    public boolean isInSystemHeader() {
        return ask(IN_SYSTEM_HEADER);
    }

    /** The declaration that a reference names. */
    public Cursor referenced() {
        return ask(REFERENCED);
    }

    /** Whether a property is written with any of these. */
    public boolean hasPropertyAttribute(int mask) {
        return (ask(PROPERTY_ATTRIBUTES) & mask) != 0;
    }

    /** The name of a member; empty for an anonymous one, which some versions of clang give a description. */
    public Optional<String> memberName() {
        return Optional.of(name()).filter(name -> !name.isEmpty() && !name.contains("("));
    }

    public boolean isDefinition() {
        return ask(IS_DEFINITION);
    }

    /** The first of this entity's declarations. */
    public Cursor first() {
        return ask(FIRST);
    }

    /** Whether a record or enum has neither a tag nor a typedef name. */
    public boolean isNameless() {
        return ask(IS_NAMELESS);
    }

    public boolean isAnonymousMember() {
        return ask(IS_ANONYMOUS_MEMBER);
    }

    public boolean isTemplateInstance() {
        return ask(TEMPLATE).identity() != 0;
    }

    /** Whether a record is under {@code #pragma pack} or the like, which gives it an attribute that is written nowhere. */
    public boolean isUnderPragma() {
        return attributes().stream()
                .anyMatch(one -> one.is(CXCursor_UnexposedAttr()) && one.place().line() == 0);
    }

    /** Whether this is a template, or lies in one. */
    public boolean isInTemplate() {
        return isClassTemplate()
                || is(CXCursor_FunctionTemplate())
                || ((isRecord() || Scopes.isFunction(this)) && parent().isInTemplate());
    }

    public OptionalInt bitWidth() {
        int width = ask(BIT_WIDTH);
        return width < 0 ? OptionalInt.empty() : OptionalInt.of(width);
    }

    public long enumeratorValue() {
        return ask(UNSIGNED_VALUE);
    }

    public BigInteger enumeratorValue(boolean signed) {
        return signed
                ? BigInteger.valueOf(ask(SIGNED_VALUE))
                : new BigInteger(Long.toUnsignedString(enumeratorValue()));
    }

    public boolean isFunctionLikeMacro() {
        return ask(IS_FUNCTION_LIKE);
    }

    public boolean hasExternalLinkage() {
        return ask(LINKAGE) == CXLinkage_External();
    }

    /** Whether an attribute, a pragma or a flag keeps the symbol out of a shared library's exports. */
    public boolean hasHiddenVisibility() {
        int hidden = 1; // CXVisibility_Hidden
        return ask(VISIBILITY) == hidden;
    }

    public boolean isThreadLocal() {
        return ask(IS_THREAD_LOCAL);
    }

    /** A function's or a variable's name in an object file. */
    public String mangledName() {
        return ask(MANGLED_NAME);
    }

    /** The value of a variable's initialiser. */
    public Symbols.Value evaluate() {
        return ask(VALUE);
    }

    public ClangType type() {
        return ask(TYPE);
    }

    public ClangType resultType() {
        return ask(RESULT);
    }

    public ClangType typedefTarget() {
        return ask(TYPEDEF_TARGET);
    }

    public ClangType enumStorage() {
        return ask(ENUM_STORAGE);
    }

    public boolean isClassTemplate() {
        return is(CXCursor_ClassTemplate()) || is(CXCursor_ClassTemplatePartialSpecialization());
    }

    /** {@code public}, {@code protected} or {@code private}, in C++. */
    public String access() {
        int access = ask(ACCESS);
        return access == CX_CXXPublic() ? "public" : access == CX_CXXProtected() ? "protected" : "private";
    }

    /** The cursors of these kinds at any depth, those inside one another too. */
    public List<Cursor> allDescendants(Set<Integer> kinds) {
        return allDescendants(List.of(this), kinds).getFirst();
    }

    /** {@link #allDescendants(Set)} for many roots, in one round trip. */
    public static List<List<Cursor>> allDescendants(List<Cursor> roots, Set<Integer> kinds) {
        return descendants(roots, ALL_DESCENDANTS, kinds);
    }

    /** A name that every file which declares the entity agrees on: clang's Unified Symbol Resolution. */
    public String usr() {
        return ask(USR);
    }

    /** What a template's instantiation, or a member of one, was made from; any other cursor itself. */
    public Cursor pattern() {
        return isTemplateInstance() ? ask(TEMPLATE).pattern() : this;
    }

    public boolean isExpression() {
        return (kind >= CXCursor_FirstExpr() && kind < CXCursor_FirstStmt()) || is(CXCursor_BuiltinBitCastExpr());
    }

    /** The children that are expressions. */
    public List<Cursor> operands() {
        return children().stream().filter(Cursor::isExpression).toList();
    }

    /** The arguments of a call, or the parameters of a function. */
    public List<Cursor> arguments() {
        return ask(ARGUMENTS);
    }

    /** A variable's initialiser, or a parameter's default argument. */
    public Optional<Cursor> initialiser() {
        return Optional.of(ask(INITIALISER)).filter(Cursor::isExpression);
    }

    /** The spelling of a unary or binary operator. With a libclang before 17 it is empty inside a macro. */
    public String operator() {
        String spelling = ask(is(CXCursor_UnaryOperator()) ? UNARY_OPERATOR : BINARY_OPERATOR);
        return spelling.isEmpty() ? Written.operator(this) : spelling;
    }

    public boolean isVirtual() {
        return ask(IS_VIRTUAL);
    }

    /** Whether a method needs no definition from the user: it is implicit, defaulted or pure. */
    public boolean needsNoBody() {
        return ask(IS_DEFAULTED) || ask(IS_PURE_VIRTUAL);
    }

    public boolean isInline() {
        return ask(IS_INLINE);
    }

    /** Whether a variable outlives any call. */
    public boolean hasGlobalStorage() {
        return ask(HAS_GLOBAL_STORAGE);
    }

    public boolean isExtern() {
        return ask(STORAGE_CLASS) == CX_SC_Extern();
    }

    /** A macro's definition or expansion, or an {@code #include}. */
    public boolean isPreprocessing() {
        return kind >= CXCursor_FirstPreprocessing() && kind <= CXCursor_LastPreprocessing();
    }
}
