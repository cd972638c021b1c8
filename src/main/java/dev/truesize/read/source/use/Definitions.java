package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXMethod;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassTemplatePartialSpecialization;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCImplementationDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInstanceMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCPropertyDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCSynthesizeDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StaticAssert;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StructDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TemplateRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeAliasDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypedefDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_ConstantArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCClass;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.model.Graphs;
import dev.truesize.model.use.Body;
import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.Written;
import dev.truesize.read.source.use.objc.Downcasts;
import dev.truesize.read.source.use.objc.Selectors;
import dev.truesize.read.source.use.operand.Copying;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.Records;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads what a type's own definition says about the order of its members. Templates are read as they are written. */
final class Definitions {
    static final Set<Integer> KINDS = Set.of(
            CXCursor_StructDecl(),
            CXCursor_UnionDecl(),
            CXCursor_ClassDecl(),
            CXCursor_ClassTemplate(),
            CXCursor_ClassTemplatePartialSpecialization(),
            CXCursor_ObjCInterfaceDecl(),
            CXCursor_ObjCCategoryDecl(),
            CXCursor_ObjCImplementationDecl(),
            CXCursor_ObjCInstanceMethodDecl(),
            CXCursor_ObjCClassMethodDecl(),
            CXCursor_ObjCSynthesizeDecl(),
            CXCursor_TypedefDecl(),
            CXCursor_TypeAliasDecl(),
            CXCursor_Constructor(),
            CXCursor_FunctionTemplate(),
            CXCursor_CXXMethod(),
            CXCursor_FunctionDecl(),
            CXCursor_StaticAssert());

    private final UseLog log;
    private final UserTypes types;
    private final Construction construction;
    private final Set<Long> seen = new HashSet<>();

    Definitions(UseLog log, UserTypes types) {
        this.log = log;
        this.types = types;
        this.construction = new Construction(log, types);
    }

    /** A template has no type to ask, and its children hold an anonymous member only as its record. */
    static List<Cursor> fieldsOf(Cursor record) {
        return record.isRecord() && !record.isInTemplate()
                ? record.type().fields()
                : record.children().stream().filter(Syntax::isMember).toList();
    }

    static boolean isLast(Cursor member) {
        List<Cursor> fields = fieldsOf(member.parent());
        return !fields.isEmpty() && fields.getLast().identity() == member.identity();
    }

    /** Takes a cursor of one of {@link #KINDS}. */
    void read(Cursor cursor) {
        if (!seen.add(cursor.identity())) {
            return;
        }
        if (cursor.is(CXCursor_StaticAssert())) {
            cursor.allDescendants(Set.of(CXCursor_MemberRef()))
                    .forEach(member -> log.breaks(
                            types.ownersOf(member.referenced()),
                            Use.Extent.ITSELF,
                            "has an offset in a static assertion",
                            cursor));
        } else if (ObjCTypes.isMethod(cursor)) {
            new Selectors(log, types).declare(cursor);
        } else if (cursor.is(CXCursor_ObjCSynthesizeDecl())) {
            new Selectors(log, types).synthesize(cursor);
        } else if (Scopes.isTypedef(cursor)) {
            name(cursor.name(), types.mentioned(cursor.typedefTarget()));
        } else if (Scopes.isFunction(cursor) || cursor.is(CXCursor_FunctionTemplate())) {
            function(cursor);
        } else if (cursor.isDefinition() ? !Written.isExplicitInstantiation(cursor) : !cursor.isRecord()) {
            define(cursor);
        }
    }

    private void name(String word, List<String> named) {
        if (!named.isEmpty()) {
            log.add(new FileFact.Name(word, named));
        }
    }

    private void function(Cursor function) {
        String name = function.name();
        if (function.isInTemplate() && function.isDefinition()) {
            template(function);
        }
        if (name.equals("operator<=>") && isDefaulted(function)) {
            log.breaks(
                    ownersOf(function),
                    Use.Extent.ITSELF,
                    "has an operator<=> that compares its members in order",
                    function);
        } else if (name.equals("operator==") && isDefaulted(function)) {
            equality(function);
        } else if (name.matches("operator (new|delete).*") && !function.is(CXCursor_FunctionDecl())) {
            log.doubt(ownersOf(function), "has an " + name + " of its own", function);
        } else if (function.parent().isRecord() || function.parent().isClassTemplate()) {
            construction.constructor(function);
        }
    }

    /** A template's code is judged in its instantiations, and there may be none. */
    private void template(Cursor function) {
        List<String> named = function.allDescendants(Set.of(CXCursor_TypeRef(), CXCursor_DeclRefExpr())).stream()
                .map(Cursor::type)
                .filter(type -> !Syntax.isDependent(type))
                .flatMap(type -> types.mentioned(type).stream())
                .distinct()
                .toList();
        if (!named.isEmpty() && !function.needsNoBody()) {
            log.add(new FileFact.Template(log.realPath(function.place().path()), function.location(), named));
        }
    }

    private static boolean isDefaulted(Cursor function) {
        return function.needsNoBody() || function.owner().holds(function.printed(), "default");
    }

    /** A defaulted {@code ==} stops at the first difference, and so may not reach the {@code ==} that a user wrote for a member. */
    private void equality(Cursor function) {
        List<Cursor> classes = function.is(CXCursor_CXXMethod())
                ? List.of(function.parent())
                : function.descendants(CXCursor_TypeRef(), CXCursor_TemplateRef()).stream()
                        .map(named -> named.is(CXCursor_TypeRef())
                                ? named.type().canonical().declaration()
                                : named.referenced())
                        .toList();
        for (Cursor compared : classes) {
            List<Cursor> fields = fieldsOf(compared);
            fields.stream()
                    .filter(field -> !Syntax.isPointer(field.type()))
                    .filter(field -> Syntax.isDependent(field.type())
                            || !types.mentioned(field.type()).isEmpty()
                            || mayDangle(field.type()))
                    .forEach(field -> types.keepSequence(
                            field, fields, "its operator== may run code for its members in their order", function));
        }
    }

    /** A view may be compared only once an earlier member has shown that it is valid. */
    private static boolean mayDangle(ClangType type) {
        Cursor record = type.innermost().declaration();
        return type.innermost().is(CXType_Record())
                && !Copying.isSmartPointer(type)
                && !record.name().matches("allocator|char_traits|less|ratio|\\w+_clock")
                && (KnownFunctions.roleOf(record) != KnownFunctions.Role.CONTAINER
                        || record.name().matches("basic_string_view|span")
                        || Records.argumentsOf(record).anyMatch(Definitions::mayDangle));
    }

    /** The class of a method, or the classes that a friend's parameters name. */
    private List<String> ownersOf(Cursor function) {
        return function.is(CXCursor_FunctionDecl())
                ? function.descendants(CXCursor_TypeRef(), CXCursor_TemplateRef()).stream()
                        .flatMap(named ->
                                Stream.concat(Stream.of(named.referenced().usr()), types.held(named.type()).stream()))
                        .distinct()
                        .toList()
                : types.ownersOf(function);
    }

    private void define(Cursor type) {
        boolean isRecord = type.isRecord() || type.isClassTemplate();
        List<Cursor> fields = fieldsOf(type);
        List<String> id = List.of(types.id(type));
        String name = type.isRecord() && !type.isInTemplate() ? type.type().spelling() : type.name();
        log.add(new TypeFact.Definition(
                id.getFirst(),
                name,
                new Body.Key(log.realPath(type.place().path()), type.place().offset()),
                type.location(),
                fields.stream().map(Syntax::label).toList(),
                isRecord
                        ? TypeFact.Definition.Kind.RECORD
                        : type.is(CXCursor_ObjCInterfaceDecl())
                                ? TypeFact.Definition.Kind.INTERFACE
                                : TypeFact.Definition.Kind.MORE_IVARS));
        name(type.name(), id);
        if (isRecord) {
            types.mentioned(type.type());
        } else {
            ivars(type, fields);
        }
        construction.record(type);
        for (Cursor field : type.isInTemplate() ? List.<Cursor>of() : fields) {
            String place =
                    log.realPath(field.place().path()) + ":" + field.place().offset() + field.name();
            log.add(new TypeFact.Passage(
                    place,
                    field.name(),
                    types.shapeInSignature(field.type()),
                    types.mentioned(field.type()),
                    field.location()));
        }
        OrderComments.read(type, fields, log, types);
        for (Cursor field : fields) {
            ClangType member = field.type().canonical();
            boolean isMarker = member.is(CXType_ConstantArray()) && member.length() == 0;
            // The ivars of a subclass follow the last one here.
            if (field.equals(fields.getLast()) && (isRecord || !isMarker)) {
                if (Records.endsInArray(member) || isOpenEnded(member)) {
                    types.keepSequence(
                            field, fields, "its last member ends in an array, which code may run past", field);
                }
            } else if (isMarker) {
                log.add(new Use(
                        id,
                        Use.Extent.HELD,
                        Use.Grade.DOUBT,
                        "has a marker, " + field.name() + ", between its members",
                        field.location()));
            } else if (isOpenEnded(member) && !type.is(CXCursor_UnionDecl())) {
                log.breaks(
                        id, Use.Extent.HELD, "has a member, " + field.name() + ", that runs on into the next", field);
            }
        }
    }

    void instance(ClangType record) {
        construction.copies(record.fields());
    }

    /** An object holds the ivars of its superclass and of its extensions, and the structs among them. */
    private void ivars(Cursor block, List<Cursor> fields) {
        String id = types.id(block);
        log.add(new TypeFact.Derivation(id, TypeFact.ANY_OBJECT));
        if (block.name().matches("N[SX]Constant\\w+|Protocol")
                || block.owner().hasFlag("-fconstant-string-class=" + block.name())) {
            log.breaks(List.of(id), Use.Extent.HELD, "has objects that the compiler fills in order", block);
        }
        ObjCTypes.superclassOf(block)
                .map(types::id)
                .forEach(superclass -> log.add(new TypeFact.Containment(id, superclass, true)));
        Graphs.reachable(List.of(block), one -> ObjCTypes.superclassOf(one).toList())
                .forEach(below -> ObjCTypes.superclassOf(below)
                        .forEach(above -> log.add(new TypeFact.Derivation(types.id(below), types.id(above)))));
        if (!fields.isEmpty()
                && ObjCTypes.superclassOf(ObjCTypes.classOfMember(fields.getFirst()))
                        .findAny()
                        .isEmpty()) {
            types.keepSequence(
                    fields.getFirst(), fields, Use.Grade.BREAKS, "a root class starts with its isa", fields.getFirst());
        }
        for (Cursor ivar : fields) {
            if (!ivar.type().is(CXType_ObjCClass())) {
                types.notePart(id, ivar.type());
            }
            log.add(new TypeFact.Encoded(ivar.name(), types.recordsIn(ivar.type())));
            name(ivar.name(), List.of(id));
        }
        block.children(CXCursor_ObjCPropertyDecl()).forEach(property -> types.notePart(id, property.type()));
        if (block.is(CXCursor_ObjCCategoryDecl())) {
            log.add(new TypeFact.Containment(types.id(ObjCTypes.classOf(block)), id, true));
        }
    }

    /** Whether a record ends in a flexible array, as {@code struct cmsghdr} does. */
    private static boolean isOpenEnded(ClangType type) {
        if (!type.is(CXType_Record()) || type.fields().isEmpty()) {
            return type.isArray() && type.length() <= 0;
        }
        return isOpenEnded(type.fields().getLast().type().canonical());
    }

    /** Any member of a union can be read through another. With bytes, or a struct that starts alike, that is plainly meant. */
    void union(ClangType union) {
        List<Cursor> members = union.fields();
        Cursor where = union.declaration();
        for (Cursor member : members) {
            ClangType type = member.type();
            for (Cursor other : types.mentioned(type).isEmpty() ? List.<Cursor>of() : members) {
                new Downcasts(log, types).share(type, other.type(), where);
                if (types.isSame(other.type(), type)) {
                    continue;
                }
                if (Syntax.isRaw(other.type()) && other.type().canonical().isArray()) {
                    log.breaks(types.held(type), Use.Extent.HELD, "shares a union with an array of bytes", where);
                } else if (firstName(member).equals(firstName(other))) {
                    log.breaks(types.held(type), Use.Extent.ITSELF, "starts like another member of a union", where);
                }
                log.doubt(types.mentioned(type), "shares a union with another type", where);
            }
        }
    }

    private static String firstName(Cursor member) {
        ClangType type = member.type().canonical();
        return type.is(CXType_Record()) && !type.fields().isEmpty()
                ? type.fields().getFirst().name()
                : member.name();
    }
}
