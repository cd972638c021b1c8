package dev.truesize.read.source.type;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXAccessSpecifier;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXBaseSpecifier;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Atomic;
import static dev.truesize.jextract.libclang.Index_h.CXType_Complex;
import static dev.truesize.jextract.libclang.Index_h.CXType_ConstantArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_Elaborated;
import static dev.truesize.jextract.libclang.Index_h.CXType_Enum;
import static dev.truesize.jextract.libclang.Index_h.CXType_ExtVector;
import static dev.truesize.jextract.libclang.Index_h.CXType_IncompleteArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_Typedef;
import static dev.truesize.jextract.libclang.Index_h.CXType_Vector;

import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.CppClass;
import dev.truesize.model.Field;
import dev.truesize.model.InputException;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.read.source.attribute.AlignmentReader;
import dev.truesize.read.source.attribute.Attribute;
import dev.truesize.read.source.attribute.AttributeReader;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.Written;
import dev.truesize.target.Shape;
import dev.truesize.toolchain.Language;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns clang's types into the model's, each once. */
public final class TypeReader {
    /** Records, arrays and typedefs inside one another. */
    private static final int MAX_NESTING = 1000;

    private static final Pattern BIT_INT = Pattern.compile("(?:const |volatile )*(unsigned )?_BitInt\\((\\d+)\\)");

    private final AttributeReader attributes;
    private final FigureReader figures;
    private final boolean cpp;
    private final @Nullable CanonicalTypes canonicalTypes;
    private final Map<Long, Known> byType = new HashMap<>();
    private final Map<Long, Known> byRecord = new HashMap<>();
    private final Map<Long, String> spellings = new HashMap<>();
    private final Map<Long, Optional<String>> tags = new HashMap<>();

    /** How many types are being read inside one another, and the height of the tallest part read so far. */
    private int depth;

    private int tallestPart;

    private boolean metWideBitInt;
    private final Set<RecordType> rough = Collections.newSetFromMap(new IdentityHashMap<>());

    private record Known(CType type, int height) {}

    public TypeReader(
            AttributeReader attributes,
            FigureReader figures,
            Language language,
            @Nullable CanonicalTypes canonicalTypes) {
        this.canonicalTypes = canonicalTypes;
        this.figures = figures;
        this.attributes = attributes;
        this.cpp = language.isCpp();
    }

    /** Reads a type; {@code user} is the declaration to blame if that fails. */
    public CType read(ClangType type, Cursor user) {
        Known known = known(type, user);
        tallestPart = Math.max(tallestPart, known.height());
        return known.type();
    }

    private Known known(ClangType type, Cursor user) {
        Known known = byType.get(type.identity());
        if (known == null) {
            known = type.is(CXType_Elaborated()) ? known(type.named(), user) : convertOnce(type, user);
            byType.put(type.identity(), known);
        }
        return known;
    }

    /** One record is reached through many type nodes, which differ in qualifiers. */
    private Known convertOnce(ClangType type, Cursor user) {
        Long record = type.is(CXType_Record()) ? type.declaration().identity() : null;
        Known known = record == null ? null : byRecord.get(record);
        if (known == null) {
            int tallestSibling = tallestPart;
            tallestPart = 0;
            requireShallow(++depth, user);
            known = new Known(convert(type, user), tallestPart + 1);
            requireShallow(known.height(), user);
            depth--;
            tallestPart = tallestSibling;
            if (record != null) {
                byRecord.put(record, known);
            }
        }
        return known;
    }

    /** Starts early on what these records will have to wait for. */
    void expect(List<Cursor> records) {
        attributes.expect(cpp ? List.of() : records);
    }

    boolean readsCpp() {
        return cpp;
    }

    /** The compiler's size of a type; negative if the type is incomplete. */
    public long sizeOf(ClangType type) {
        return figures.shapeOf(type).size();
    }

    public boolean isComplete(ClangType type) {
        return sizeOf(type) >= 0;
    }

    /** Whether some type's alignment depends on the version of the compiler. */
    public boolean metWideBitInt() {
        return metWideBitInt;
    }

    /** A typedef that names a record. */
    CType typedef(Cursor typedef) {
        CType type = read(typedef.type(), typedef);
        if (type instanceof CType.Alias alias) {
            figures.note(alias, typedef.type());
        }
        return type;
    }

    /** Returns the member with its canonical type if that is wanted, after noting the compiler's figures for its type. */
    public Field noted(Field member, ClangType type) {
        Field noted = canonicalTypes == null ? member : member.withCanonical(canonicalTypes.of(type, this));
        figures.note(noted, type);
        return noted;
    }

    /** A record's member, or an instance variable. */
    public Field field(Cursor declaration) {
        CType type = read(declaration.type(), declaration);
        return new Field(
                declaration.memberName().orElse(null),
                type,
                spellingOf(declaration),
                declaration.bitWidth(),
                AttributeReader.isPacked(declaration),
                attributes.alignments().of(declaration).strictest(),
                type.unaliased() instanceof RecordType inner
                        && inner.isBareClass()
                        && Attribute.isOn(declaration, "no_unique_address"),
                declaration.type().isVolatile(),
                null);
    }

    /** A suggested declaration has to compile, and source that says {@code _Bool} may have no {@code bool}. */
    private String spellingOf(Cursor member) {
        String spelling = spelling(member.type());
        return spelling.contains("bool") && Written.has(member, "_Bool")
                ? member.type().spelling()
                : spelling;
    }

    public String spelling(ClangType type) {
        // ARC writes out the ownership that goes without saying.
        return spellings.computeIfAbsent(
                type.identity(),
                _ -> CSyntax.withBool(type.spelling())
                        .replace("__strong ", "")
                        .replace("__strong", "")
                        .strip());
    }

    private CType convert(ClangType type, Cursor user) {
        int kind = type.kind();
        CType leaf = LeafTypes.ofKind(kind);
        if (leaf != null) {
            return kind == CXType_Pointer() && type.isNarrowPointer() ? CType.Pointer.NARROW : leaf;
        }
        if (kind == CXType_Record()) {
            return record(type, user);
        }
        if (kind == CXType_ConstantArray()) {
            return CType.ArrayOf.sized(read(type.element(), user), type.length());
        }
        if (kind == CXType_IncompleteArray()) {
            return CType.ArrayOf.flexible(read(type.element(), user));
        }
        if (kind == CXType_Atomic()) {
            return new CType.Atomic(read(type.atomicValue(), user));
        }
        if (kind == CXType_Typedef()) {
            Cursor typedef = type.declaration();
            AlignmentReader.Asked asked = attributes.alignments().of(typedef);
            return new CType.Alias(
                    typedef.name(), read(typedef.typedefTarget(), user), asked.strictest(), asked.last());
        }
        if (kind == CXType_Enum()) {
            Cursor enumeration = type.declaration();
            return new CType.EnumType(
                    type.spelling(),
                    read(enumeration.enumStorage(), user),
                    attributes.alignments().of(enumeration).strictest());
        }
        if ((kind == CXType_Complex() || kind == CXType_Vector() || kind == CXType_ExtVector())
                && read(type.element(), user).unaliased() instanceof Scalar element) {
            return kind == CXType_Complex() ? new CType.Complex(element) : new CType.Vector(element, type.length());
        }
        return unexposed(type, user);
    }

    /** What libclang has no kind for: {@code _BitInt}, sugar such as {@code typeof}, and C++'s own types. */
    private CType unexposed(ClangType type, Cursor user) {
        ClangType canonical = type.canonical();
        if (canonical.identity() != type.identity()) {
            // typeof hides a typedef's alignment, and has no declaration to follow.
            long align = figures.shapeOf(type).align();
            return align == figures.shapeOf(canonical).align()
                    ? read(canonical, user)
                    : new CType.Alias(type.spelling(), opaque(canonical, user), align);
        }
        Matcher bitInt = BIT_INT.matcher(type.spelling());
        if (!bitInt.matches()) {
            return opaque(type, user);
        }
        int width = Integer.parseInt(bitInt.group(2));
        metWideBitInt |= width > Long.SIZE;
        return new CType.BitInt(width, bitInt.group(1) == null);
    }

    private CType record(ClangType type, Cursor user) {
        Cursor declaration = type.declaration();
        List<Cursor> members = type.fields();
        if (cpp && !followsCRules(type, declaration)) {
            return opaque(type, user);
        }

        int unevaluatedBefore = attributes.alignments().unevaluated().size();
        List<Field> fields = new ArrayList<>(members.size());
        for (Cursor member : members) {
            fields.add(noted(field(member), member.type()));
        }
        RecordType.Kind kind = declaration.is(CXCursor_UnionDecl()) ? RecordType.Kind.UNION : RecordType.Kind.STRUCT;
        RecordType record = new RecordType(
                kind,
                tag(declaration),
                fields,
                attributes.ofRecord(declaration, attributes.alignments().of(declaration)),
                cpp ? CppClass.PLAIN.unlessSameInC(fields) : null,
                null);
        figures.note(record, type, members);
        if (cpp
                && (attributes.alignments().unevaluated().size() > unevaluatedBefore
                        || isMoreThanData(declaration, fields, members))) {
            rough.add(record);
        }
        return record;
    }

    /** Whether a C++ record was read without some of what it declares, which the reader of classes then adds. */
    boolean isRough(CType type) {
        return type.innermost() instanceof CType.Opaque
                || (type.innermost() instanceof RecordType record && rough.contains(record));
    }

    private boolean isMoreThanData(Cursor declaration, List<Field> fields, List<Cursor> members) {
        return declaration.is(CXCursor_ClassDecl())
                || fields.stream().anyMatch(field -> isRough(field.type()))
                || members.stream().anyMatch(member -> Attribute.isOn(member, "no_unique_address"))
                || declaration.children().stream()
                        .anyMatch(child -> Scopes.isFunction(child)
                                || child.is(CXCursor_FunctionTemplate())
                                || child.is(CXCursor_CXXAccessSpecifier()));
    }

    /** A tagless record that a typedef names takes that name as its spelling, but without the keyword. */
    @Nullable
    String tag(Cursor record) {
        return tags.computeIfAbsent(record.identity(), _ -> Optional.ofNullable(readTag(record)))
                .orElse(null);
    }

    private @Nullable String readTag(Cursor record) {
        if (record.isNameless()) {
            return null;
        }
        String spelling = record.type().spelling();
        return cpp ? spelling : spelling.contains(" ") ? spelling.substring(spelling.indexOf(' ') + 1) : null;
    }

    /** Other classes are read from debug information. Those under a pragma are too, and recordings' digests rest on that. */
    private static boolean followsCRules(ClangType type, Cursor declaration) {
        return type.isPlainOldData()
                && !declaration.isTemplateInstance()
                && !declaration.isUnderPragma()
                && declaration.children(CXCursor_CXXBaseSpecifier()).isEmpty();
    }

    private CType opaque(ClangType type, Cursor user) {
        Shape shape = figures.shapeOf(type);
        if (shape.size() < 0 || shape.align() <= 0) {
            throw new InputException(user.location(), "the size of '" + type.spelling() + "' is unknown");
        }
        return new CType.Opaque(type.spelling(), shape.size(), shape.align());
    }

    private static void requireShallow(int nesting, Cursor user) {
        if (nesting > MAX_NESTING) {
            throw new InputException(
                    user.location(), "types are nested more than " + MAX_NESTING + " deep, which is the limit");
        }
    }
}
