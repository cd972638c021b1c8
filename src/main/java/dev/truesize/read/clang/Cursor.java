package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.CXChildVisit_Continue;
import static dev.truesize.jextract.libclang.Index_h.CXChildVisit_Recurse;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassTemplatePartialSpecialization;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StructDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedAttr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXEval_Float;
import static dev.truesize.jextract.libclang.Index_h.CXEval_Int;
import static dev.truesize.jextract.libclang.Index_h.CXEval_StrLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXLinkage_External;
import static dev.truesize.jextract.libclang.Index_h.CXObjCPropertyAttr_class;
import static dev.truesize.jextract.libclang.Index_h.CX_CXXProtected;
import static dev.truesize.jextract.libclang.Index_h.CX_CXXPublic;
import static dev.truesize.jextract.libclang.Index_h.clang_Cursor_Evaluate;
import static dev.truesize.jextract.libclang.Index_h.clang_Cursor_getMangling;
import static dev.truesize.jextract.libclang.Index_h.clang_Cursor_getObjCPropertyAttributes;
import static dev.truesize.jextract.libclang.Index_h.clang_Cursor_hasAttrs;
import static dev.truesize.jextract.libclang.Index_h.clang_Cursor_isAnonymous;
import static dev.truesize.jextract.libclang.Index_h.clang_Cursor_isAnonymousRecordDecl;
import static dev.truesize.jextract.libclang.Index_h.clang_Cursor_isMacroFunctionLike;
import static dev.truesize.jextract.libclang.Index_h.clang_EvalResult_dispose;
import static dev.truesize.jextract.libclang.Index_h.clang_EvalResult_getAsDouble;
import static dev.truesize.jextract.libclang.Index_h.clang_EvalResult_getAsLongLong;
import static dev.truesize.jextract.libclang.Index_h.clang_EvalResult_getAsStr;
import static dev.truesize.jextract.libclang.Index_h.clang_EvalResult_getKind;
import static dev.truesize.jextract.libclang.Index_h.clang_EvalResult_isUnsignedInt;
import static dev.truesize.jextract.libclang.Index_h.clang_Location_isInSystemHeader;
import static dev.truesize.jextract.libclang.Index_h.clang_equalLocations;
import static dev.truesize.jextract.libclang.Index_h.clang_getCXXAccessSpecifier;
import static dev.truesize.jextract.libclang.Index_h.clang_getCanonicalCursor;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorDefinition;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorExtent;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorLinkage;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorLocation;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorReferenced;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorSemanticParent;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorSpelling;
import static dev.truesize.jextract.libclang.Index_h.clang_getCursorType;
import static dev.truesize.jextract.libclang.Index_h.clang_getEnumConstantDeclUnsignedValue;
import static dev.truesize.jextract.libclang.Index_h.clang_getEnumConstantDeclValue;
import static dev.truesize.jextract.libclang.Index_h.clang_getEnumDeclIntegerType;
import static dev.truesize.jextract.libclang.Index_h.clang_getFieldDeclBitWidth;
import static dev.truesize.jextract.libclang.Index_h.clang_getRangeEnd;
import static dev.truesize.jextract.libclang.Index_h.clang_getRangeStart;
import static dev.truesize.jextract.libclang.Index_h.clang_getSpecializedCursorTemplate;
import static dev.truesize.jextract.libclang.Index_h.clang_getTypedefDeclUnderlyingType;
import static dev.truesize.jextract.libclang.Index_h.clang_isCursorDefinition;
import static dev.truesize.jextract.libclang.Index_h.clang_isInvalidDeclaration;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.truesize.jextract.libclang.CXCursor;
import dev.truesize.model.Location;
import dev.truesize.model.Symbols;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** A node of clang's syntax tree. */
record Cursor(TranslationUnit owner, MemorySegment value) {

    int kind() {
        return value.get(JAVA_INT, CXCursor.kind$offset());
    }

    boolean is(int kind) {
        return kind() == kind;
    }

    boolean isRecord() {
        return is(CXCursor_StructDecl()) || is(CXCursor_UnionDecl()) || is(CXCursor_ClassDecl());
    }

    /** The address of the declaration, which is what {@code clang_equalCursors} compares. */
    long identity() {
        return value.get(JAVA_LONG, CXCursor.data$offset());
    }

    String name() {
        return LibClang.consume(clang_getCursorSpelling(owner, value));
    }

    String printed() {
        return owner.print(value);
    }

    List<Cursor> children() {
        return isRecord() || isClassTemplate() ? owner.childrenOfRecord(this) : owner.children(value);
    }

    List<Cursor> children(int kind) {
        return children().stream().filter(child -> child.is(kind)).toList();
    }

    /** The cursors of these kinds at any depth, but not inside one another. */
    List<Cursor> descendants(Integer... kinds) {
        return owner.descendants(value, Set.of(kinds), CXChildVisit_Continue());
    }

    /** The scope that it is declared in. */
    Cursor parent() {
        return new Cursor(owner, clang_getCursorSemanticParent(owner, value));
    }

    /** What defines the entity that this declares or names. For a reference to an Objective-C class, its interface. */
    Cursor definition() {
        return new Cursor(owner, clang_getCursorDefinition(owner, value));
    }

    /** As it is written. */
    String source() {
        return owner.source(start(), end());
    }

    boolean isInvalid() {
        return clang_isInvalidDeclaration(value) != 0;
    }

    /** Whether both names stand at one place, which tells apart even two in one macro's expansion. */
    boolean isAt(Cursor other) {
        return clang_equalLocations(clang_getCursorLocation(owner, value), clang_getCursorLocation(owner, other.value))
                != 0;
    }

    /** The children, if any of them is an attribute. Most declarations have none, which spares the visit. */
    List<Cursor> attributes() {
        return hasAttributes() ? children() : List.of();
    }

    boolean hasAttributes() {
        return clang_Cursor_hasAttrs(value) != 0;
    }

    TranslationUnit.Place place() {
        return owner.place(clang_getCursorLocation(owner, value));
    }

    Location location() {
        return owner.location(place());
    }

    TranslationUnit.Place start() {
        return owner.place(clang_getRangeStart(owner, clang_getCursorExtent(owner, value)));
    }

    TranslationUnit.Place end() {
        return owner.place(clang_getRangeEnd(owner, clang_getCursorExtent(owner, value)));
    }

    boolean isInSystemHeader() {
        return clang_Location_isInSystemHeader(clang_getCursorLocation(owner, value)) != 0;
    }

    /** The declaration that a reference names. */
    Cursor referenced() {
        return new Cursor(owner, clang_getCursorReferenced(owner, value));
    }

    boolean isClassProperty() {
        return hasPropertyAttribute(CXObjCPropertyAttr_class());
    }

    /** Whether a property is written with any of these. */
    boolean hasPropertyAttribute(int mask) {
        return (clang_Cursor_getObjCPropertyAttributes(value, 0) & mask) != 0;
    }

    /** A declaration as it is written, up to its name. */
    String sourceBeforeName() {
        return owner.source(start(), place());
    }

    boolean isDefinition() {
        return clang_isCursorDefinition(value) != 0;
    }

    /** The first of this entity's declarations. */
    Cursor first() {
        return new Cursor(owner, clang_getCanonicalCursor(owner, value));
    }

    /** Whether a record or enum has neither a tag nor a typedef name. */
    boolean isNameless() {
        return clang_Cursor_isAnonymous(value) != 0;
    }

    boolean isAnonymousMember() {
        return clang_Cursor_isAnonymousRecordDecl(value) != 0;
    }

    boolean isTemplateInstance() {
        return new Cursor(owner, clang_getSpecializedCursorTemplate(owner, value)).identity() != 0;
    }

    /** Whether this attribute was put there by a pragma, and so is written nowhere. */
    boolean isPragmaAttribute() {
        return is(CXCursor_UnexposedAttr()) && place().line() == 0;
    }

    OptionalInt bitWidth() {
        int width = clang_getFieldDeclBitWidth(value);
        return width < 0 ? OptionalInt.empty() : OptionalInt.of(width);
    }

    long enumeratorValue() {
        return clang_getEnumConstantDeclUnsignedValue(value);
    }

    BigInteger enumeratorValue(boolean signed) {
        return signed
                ? BigInteger.valueOf(clang_getEnumConstantDeclValue(value))
                : new BigInteger(Long.toUnsignedString(enumeratorValue()));
    }

    boolean isFunctionLikeMacro() {
        return clang_Cursor_isMacroFunctionLike(value) != 0;
    }

    boolean hasExternalLinkage() {
        return clang_getCursorLinkage(value) == CXLinkage_External();
    }

    /** A function's name in an object file. */
    String mangledName() {
        return LibClang.consume(clang_Cursor_getMangling(owner, value));
    }

    /** The value of a variable's initialiser. */
    Symbols.Value evaluate() {
        MemorySegment result = clang_Cursor_Evaluate(value);
        if (result.address() == 0) {
            return new Symbols.Value.Unknown();
        }
        try {
            int kind = clang_EvalResult_getKind(result);
            if (kind == CXEval_Int()) {
                long number = clang_EvalResult_getAsLongLong(result);
                return new Symbols.Value.Whole(
                        clang_EvalResult_isUnsignedInt(result) != 0
                                ? new BigInteger(Long.toUnsignedString(number))
                                : BigInteger.valueOf(number));
            }
            if (kind == CXEval_Float()) {
                return new Symbols.Value.Real(clang_EvalResult_getAsDouble(result));
            }
            return kind == CXEval_StrLiteral()
                    ? new Symbols.Value.Text(clang_EvalResult_getAsStr(result).getString(0))
                    : new Symbols.Value.Unknown();
        } finally {
            clang_EvalResult_dispose(result);
        }
    }

    ClangType type() {
        return new ClangType(owner, clang_getCursorType(owner, value));
    }

    ClangType typedefTarget() {
        return new ClangType(owner, clang_getTypedefDeclUnderlyingType(owner, value));
    }

    ClangType enumStorage() {
        return new ClangType(owner, clang_getEnumDeclIntegerType(owner, value));
    }

    boolean isClassTemplate() {
        return is(CXCursor_ClassTemplate()) || is(CXCursor_ClassTemplatePartialSpecialization());
    }

    /** {@code public}, {@code protected} or {@code private}, in C++. */
    String access() {
        int access = clang_getCXXAccessSpecifier(value);
        return access == CX_CXXPublic() ? "public" : access == CX_CXXProtected() ? "protected" : "private";
    }

    /** Those inside one another too. */
    List<Cursor> allDescendants(Set<Integer> kinds) {
        return owner.descendants(value, kinds, CXChildVisit_Recurse());
    }
}
