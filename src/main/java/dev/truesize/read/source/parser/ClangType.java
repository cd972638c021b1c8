package dev.truesize.read.source.parser;

import static dev.truesize.jextract.libclang.Index_h.CXType_ConstantArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_FunctionNoProto;
import static dev.truesize.jextract.libclang.Index_h.CXType_FunctionProto;
import static dev.truesize.jextract.libclang.Index_h.CXType_IncompleteArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_VariableArray;
import static dev.truesize.read.source.parser.Query.Ahead.ALWAYS;
import static dev.truesize.read.source.parser.Query.Ahead.EXCEPT_IN_CPP;
import static dev.truesize.read.source.parser.Query.Ahead.NEVER;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A type as clang sees it, typedefs and all.
 *
 * @param identity the address of clang's one node for the type, which is what {@code clang_equalTypes} compares
 */
public record ClangType(TranslationUnit owner, int number, int kind, long identity) implements Node {
    private static final Query<List<Cursor>> FIELDS = new Query<>("fields", Reply::cursors, ALWAYS);
    private static final Query<List<ClangType>> PARAMETERS =
            new Query<>("parameters", reply -> reply.list(Reply::type), EXCEPT_IN_CPP);
    private static final Query<List<ClangType>> TEMPLATE_ARGUMENTS =
            new Query<>("template_arguments", reply -> reply.list(Reply::type), NEVER);
    private static final Query<String> SPELLING = Query.text("clang_getTypeSpelling", EXCEPT_IN_CPP);
    private static final Query<Cursor> DECLARATION = Query.cursor("clang_getTypeDeclaration", ALWAYS);
    private static final Query<ClangType> CANONICAL = Query.type("clang_getCanonicalType", ALWAYS);
    private static final Query<ClangType> NAMED = Query.type("clang_Type_getNamedType", ALWAYS);
    private static final Query<ClangType> ELEMENT = Query.type("clang_getElementType", ALWAYS);
    private static final Query<ClangType> POINTEE = Query.type("clang_getPointeeType", EXCEPT_IN_CPP);
    private static final Query<ClangType> ATOMIC_VALUE = Query.type("clang_Type_getValueType", ALWAYS);
    private static final Query<ClangType> CLASS = Query.type("clang_Type_getClassType", NEVER);
    private static final Query<ClangType> RESULT = Query.type("clang_getResultType", ALWAYS);
    private static final Query<Boolean> IS_VARIADIC = Query.whether("clang_isFunctionTypeVariadic", ALWAYS);
    private static final Query<Integer> CONVENTION = Query.integer("clang_getFunctionTypeCallingConv", ALWAYS);
    private static final Query<Boolean> IS_CONST = Query.whether("clang_isConstQualifiedType", ALWAYS);
    private static final Query<Boolean> IS_VOLATILE = Query.whether("clang_isVolatileQualifiedType", ALWAYS);
    private static final Query<Boolean> IS_POD = Query.whether("clang_isPODType", NEVER);
    private static final Query<Long> LENGTH = Query.longInteger("clang_getNumElements", ALWAYS);
    private static final Query<Integer> ADDRESS_SPACE = Query.integer("clang_getAddressSpace", NEVER);

    private static final Pattern NAMELESS = Pattern.compile(
            "(?:\\w+::|\\((?:unnamed|anonymous)[^)]*\\)::)*\\((?:unnamed|anonymous)[^)]*? at .*?:\\d+:\\d+\\)");

    /** As the source spells it, with {@code {...}} for a missing tag. */
    public String spelling() {
        String spelling = ask(SPELLING);
        return spelling.contains(" at ") ? NAMELESS.matcher(spelling).replaceAll("{...}") : spelling;
    }

    /** The definition, if there is one. From version 22 clang itself gives whichever declaration the type was written with. */
    public Cursor declaration() {
        Cursor declared = ask(DECLARATION);
        Cursor defined = declared.definition();
        return defined.identity() != 0 ? defined : declared;
    }

    /** The {@code @interface} of an Objective-C class, whose definition is its {@code @implementation}. */
    public Cursor interfaceDeclaration() {
        return ask(DECLARATION);
    }

    public ClangType canonical() {
        return ask(CANONICAL);
    }

    public ClangType named() {
        return ask(NAMED);
    }

    public ClangType element() {
        return ask(ELEMENT);
    }

    public ClangType pointee() {
        return ask(POINTEE);
    }

    /** The class of a pointer to a member. */
    public ClangType memberOf() {
        return ask(CLASS);
    }

    public ClangType atomicValue() {
        return ask(ATOMIC_VALUE);
    }

    public boolean isArray() {
        return is(CXType_ConstantArray()) || is(CXType_IncompleteArray()) || is(CXType_VariableArray());
    }

    /** The canonical type that remains once array dimensions are gone. */
    public ClangType innermost() {
        ClangType type = canonical();
        return type.isArray() ? type.element().innermost() : type;
    }

    public boolean isFunction() {
        return is(CXType_FunctionProto()) || is(CXType_FunctionNoProto());
    }

    public boolean isVariadic() {
        return is(CXType_FunctionProto()) && ask(IS_VARIADIC);
    }

    /** One of libclang's {@code CXCallingConv}. */
    public int callingConvention() {
        return ask(CONVENTION);
    }

    public boolean isConst() {
        return ask(IS_CONST);
    }

    /** A canonical array has the qualifiers of its elements. */
    public boolean isVolatile() {
        return canonical().ask(IS_VOLATILE);
    }

    public ClangType result() {
        return ask(RESULT);
    }

    public List<ClangType> parameters() {
        return ask(PARAMETERS);
    }

    public long length() {
        return ask(LENGTH);
    }

    /** Unlike a record's children, these include its anonymous members. */
    public List<Cursor> fields() {
        return ask(FIELDS);
    }

    public boolean isPlainOldData() {
        return ask(IS_POD);
    }

    /** clang keeps {@code __ptr32} as an address space of what is pointed to, whose number depends on its version. */
    public boolean isNarrowPointer() {
        return spelling().contains("__ptr32") && canonical().pointee().ask(ADDRESS_SPACE) != 0;
    }

    /** An argument that is no type is an invalid one. */
    public List<ClangType> templateArguments() {
        return ask(TEMPLATE_ARGUMENTS);
    }
}
