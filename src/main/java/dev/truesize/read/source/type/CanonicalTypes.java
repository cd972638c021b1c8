package dev.truesize.read.source.type;

import static dev.truesize.jextract.libclang.Index_h.CXCallingConv_C;
import static dev.truesize.jextract.libclang.Index_h.CXCallingConv_X86StdCall;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCImplementationDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeAliasDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Atomic;
import static dev.truesize.jextract.libclang.Index_h.CXType_BlockPointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Complex;
import static dev.truesize.jextract.libclang.Index_h.CXType_ConstantArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_Enum;
import static dev.truesize.jextract.libclang.Index_h.CXType_ExtVector;
import static dev.truesize.jextract.libclang.Index_h.CXType_FunctionNoProto;
import static dev.truesize.jextract.libclang.Index_h.CXType_IncompleteArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_LValueReference;
import static dev.truesize.jextract.libclang.Index_h.CXType_NullPtr;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCSel;
import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_RValueReference;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_Vector;
import static dev.truesize.jextract.libclang.Index_h.CXType_Void;

import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.CanonicalType;
import dev.truesize.model.CppNames;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.Sizes;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.read.source.guess.Guesses;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads what a comparison needs of one parse: the canonical form of each type, the enums and the typedefs. */
public final class CanonicalTypes {
    private final FigureReader figures;
    private final Guesses guesses;
    private final Map<Long, CanonicalType> known = new HashMap<>();

    /** The definitions of the enums that were asked for, and of those that some type uses. */
    private final Map<Long, Cursor> enums = new LinkedHashMap<>();

    private final Set<Long> listed = new HashSet<>();
    private final Map<Long, List<String>> aliases = new HashMap<>();
    private final List<TypeDetails.Typedef> typedefs = new ArrayList<>();

    private final List<TypeDetails.Template> templates = new ArrayList<>();

    public CanonicalTypes(FigureReader figures, Guesses guesses) {
        this.figures = figures;
        this.guesses = guesses;
    }

    /** {@code reader} reads the records with no name that the type points to. */
    CanonicalType of(ClangType type, TypeReader reader) {
        return guesses.namesMadeUpType(type) ? new CanonicalType.Unknown(type.spelling()) : canonical(type, reader);
    }

    /** Call this after the records were read, as their members may use the enums of other headers. */
    public TypeDetails details(TranslationUnit source, Selection selection, TypeReader reader) {
        visit(source.topLevel(), selection, new OwnFiles(selection), reader);
        return TypeDetails.ofSource(
                enums.values().stream().map(this::enumeration).toList(), typedefs, templates);
    }

    private void visit(List<Cursor> siblings, Selection selection, OwnFiles own, TypeReader reader) {
        for (Cursor cursor : siblings) {
            if (cursor.is(CXCursor_EnumDecl()) && cursor.isDefinition()) {
                if ((selection.reachesIncludes() || own.declare(cursor))
                        && selection.takes(List.of("enum " + nameOf(cursor), nameOf(cursor)), true)) {
                    enums.put(cursor.identity(), cursor);
                    listed.add(cursor.identity());
                }
            } else if (cursor.isClassTemplate()) {
                if (cursor.isDefinition() && own.declare(cursor)) {
                    templates.add(
                            new TypeDetails.Template(scoped(cursor.parent(), cursor.name()), false, cursor.location()));
                }
            } else if (Scopes.isTypedef(cursor)) {
                addTypedef(
                        cursor,
                        selection.takes(List.of(cursor.name()), own.declare(cursor) && !isPrivate(cursor)),
                        reader);
            } else if (Scopes.holdsDeclarations(cursor)
                    && (!cursor.isRecord() || selection.reachesIncludes() || own.declare(cursor))) {
                visit(cursor.children(), selection, own, reader);
            } else if (reader.readsCpp() && own.declare(cursor) && isAliasTemplate(cursor) && !isPrivate(cursor)) {
                templates.add(
                        new TypeDetails.Template(scoped(cursor.parent(), cursor.name()), true, cursor.location()));
            }
        }
    }

    private static boolean isPrivate(Cursor declaration) {
        return declaration.parent().isRecord() && declaration.access().equals("private");
    }

    /** Apart from scopes and class templates, only an alias template has an alias as its child. */
    private static boolean isAliasTemplate(Cursor cursor) {
        return !Scopes.isFunction(cursor)
                && !cursor.children(CXCursor_TypeAliasDecl()).isEmpty();
    }

    private void addTypedef(Cursor typedef, boolean wanted, TypeReader reader) {
        ClangType type = typedef.type().canonical();
        if (type.is(CXType_Enum())) {
            aliases.computeIfAbsent(type.declaration().identity(), _ -> new ArrayList<>())
                    .add(typedef.type().spelling());
        }
        if (wanted) {
            long align = figures.shapeOf(typedef.type()).align();
            typedefs.add(new TypeDetails.Typedef(
                    typedef.type().spelling(),
                    of(typedef.typedefTarget(), reader),
                    CSyntax.withBool(typedef.typedefTarget().spelling()),
                    align == figures.shapeOf(type).align() ? 0 : Math.max(0, align),
                    type.is(CXType_Record())
                            && (align > 0 || !type.templateArguments().isEmpty())
                            && !type.declaration().location().isInSystemHeader(),
                    typedef.location()));
        }
    }

    private TypeDetails.Enumeration enumeration(Cursor definition) {
        boolean signed = LeafTypes.of(definition.enumStorage()) instanceof Scalar storage
                && storage.kind() == Scalar.Kind.SIGNED;
        Map<String, BigInteger> values = new LinkedHashMap<>();
        definition
                .children(CXCursor_EnumConstantDecl())
                .forEach(enumerator -> values.put(enumerator.name(), enumerator.enumeratorValue(signed)));
        String name = nameOf(definition);
        long size = figures.shapeOf(definition.type()).size();
        return new TypeDetails.Enumeration(
                name,
                aliases.getOrDefault(definition.identity(), List.of()).stream()
                        .filter(alias -> !alias.equals(name))
                        .toList(),
                size,
                values,
                definition.location(),
                listed.contains(definition.identity()),
                guesses.aboutEnumerators(definition)
                        .withGuesses(size > Long.BYTES ? List.of("its values have more than 64 bits") : List.of()));
    }

    private CanonicalType canonical(ClangType written, TypeReader reader) {
        ClangType type = written.canonical();
        CanonicalType result = known.get(type.identity());
        if (result == null) {
            result = convert(type, reader);
            known.put(type.identity(), result);
        }
        return result;
    }

    private CanonicalType convert(ClangType type, TypeReader reader) {
        if (type.is(CXType_Void())) {
            return new CanonicalType.Nothing();
        }
        if (type.is(CXType_Record()) || type.is(CXType_Enum())) {
            Cursor declaration = type.declaration();
            if (type.is(CXType_Enum())) {
                enums.putIfAbsent(declaration.identity(), declaration);
            }
            return new CanonicalType.Named(nameOf(declaration));
        }
        if (type.is(CXType_Pointer())
                || type.is(CXType_LValueReference())
                || type.is(CXType_RValueReference())
                || type.is(CXType_BlockPointer())) {
            return new CanonicalType.Pointer(pointee(type.pointee(), reader));
        }
        if (type.is(CXType_ConstantArray()) || type.is(CXType_IncompleteArray())) {
            return new CanonicalType.Array(canonical(type.element(), reader), Math.max(0, type.length()));
        }
        return type.isFunction() ? function(type, reader) : leaf(type, reader);
    }

    /** A C++ class that is more than plain data cannot be read here, and stays without a name. */
    private CanonicalType pointee(ClangType type, TypeReader reader) {
        CanonicalType pointee = canonical(type, reader);
        ClangType element = type.canonical().innermost();
        return pointee.innermost().equals(CanonicalType.Named.UNNAMED)
                        && reader.isComplete(element)
                        && reader.read(element, element.declaration()) instanceof RecordType record
                        && !reader.isRough(record)
                ? pointee.withInnermost(new CanonicalType.Unlisted(record))
                : pointee;
    }

    private CanonicalType leaf(ClangType type, TypeReader reader) {
        if (type.is(CXType_Vector()) || type.is(CXType_ExtVector())) {
            return CanonicalType.composite(type.length() + "-lane vector", canonical(type.element(), reader));
        }
        if (type.is(CXType_Complex())) {
            return CanonicalType.composite("complex", canonical(type.element(), reader));
        }
        if (type.is(CXType_Atomic())) {
            return canonical(type.atomicValue(), reader);
        }
        // The canonical type of SEL is a pointer to this built-in type.
        if (type.is(CXType_ObjCSel())) {
            return CanonicalType.Named.OBJC_SELECTOR;
        }
        return switch (LeafTypes.of(type)) {
            case Scalar scalar ->
                CanonicalType.of(scalar, Sizes.bits(figures.shapeOf(type).size()));
            case CType.Pointer _ ->
                new CanonicalType.Pointer(type.is(CXType_NullPtr()) ? new CanonicalType.Nothing() : objCClass(type));
            case null, default -> new CanonicalType.Spelled(type.spelling().replaceFirst("^(const |volatile )+", ""));
        };
    }

    /** The class behind an object pointer, without protocols and generic arguments. */
    private static CanonicalType objCClass(ClangType pointer) {
        Cursor declaration = pointer.pointee().declaration();
        // To libclang, the definition of a class is its @implementation.
        if (declaration.is(CXCursor_ObjCInterfaceDecl()) || declaration.is(CXCursor_ObjCImplementationDecl())) {
            return new CanonicalType.Named(declaration.name());
        }
        // id and Class are built in, so they have no declaration.
        return CppNames.tokens(pointer.spelling()).stream()
                        .takeWhile(word -> !word.equals("<"))
                        .anyMatch("Class"::equals)
                ? CanonicalType.Named.OBJC_CLASS
                : CanonicalType.Named.OBJC_OBJECT;
    }

    private CanonicalType function(ClangType type, TypeReader reader) {
        int convention = type.callingConvention();
        if (convention != CXCallingConv_C() && convention != CXCallingConv_X86StdCall()) {
            return new CanonicalType.Unknown("the calling convention of " + type.spelling());
        }
        return new CanonicalType.Function(
                        canonical(type.result(), reader),
                        type.parameters().stream()
                                .map(one -> canonical(one, reader))
                                .toList(),
                        type.isVariadic() || type.is(CXType_FunctionNoProto()),
                        convention == CXCallingConv_X86StdCall())
                .bounded();
    }

    /** A name with the namespaces and classes around it. C has neither. */
    private static String scoped(Cursor scope, String name) {
        return !scope.owner().isCpp() || !Scopes.holdsDeclarations(scope)
                ? name
                : scoped(scope.parent(), scope.name().isEmpty() ? name : scope.name() + "::" + name);
    }

    /** clang spells a tagless type by the typedef that names it. */
    private static String nameOf(Cursor declaration) {
        if (declaration.isNameless()) {
            return declaration.children(CXCursor_EnumConstantDecl()).stream()
                    .findFirst()
                    .map(first -> TypeDetails.Enumeration.nameOfUnnamed(scoped(declaration.parent(), first.name())))
                    .orElse("");
        }
        return CppNames.withoutKeyword(declaration.type().spelling());
    }
}
