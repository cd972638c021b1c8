package dev.truesize.read.source.use.objc;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_BinaryOperator;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_BlockExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CStyleCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXFunctionalCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXReinterpretCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXStaticCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCBridgedCastExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCForCollectionStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCMessageExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCSelfExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ReturnStmt;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;

import dev.truesize.model.use.ObjectFact;
import dev.truesize.model.use.Reflection;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Logs where a pointer to a class may get an object of another, and where code reaches an ivar through a pointer. */
public record Downcasts(UseLog log, UserTypes types) {
    private static final Set<Integer> KINDS = Set.of(
            CXCursor_UnexposedExpr(),
            CXCursor_CStyleCastExpr(),
            CXCursor_CXXFunctionalCastExpr(),
            CXCursor_CXXStaticCastExpr(),
            CXCursor_CXXReinterpretCastExpr(),
            CXCursor_ObjCBridgedCastExpr(),
            CXCursor_ObjCMessageExpr(),
            CXCursor_CallExpr(),
            CXCursor_MemberRefExpr(),
            CXCursor_BinaryOperator(),
            CXCursor_BlockExpr(),
            CXCursor_ObjCForCollectionStmt());

    /** Takes a function, or the initialiser of something that lies outside any. */
    public void read(Cursor function) {
        ClassClues clues = new ClassClues(function);
        for (Cursor code : function.allDescendants(KINDS)) {
            if (code.is(CXCursor_MemberRefExpr())) {
                member(code, clues);
            } else if (code.is(CXCursor_BinaryOperator())) {
                assignmentToSelf(code, clues);
            } else if (code.is(CXCursor_BlockExpr())) {
                // A block converts to one that takes an id.
                code.descendants(CXCursor_ParmDecl()).forEach(parameter -> unproven(parameter.type(), parameter));
            } else if (code.is(CXCursor_ObjCForCollectionStmt())) {
                Cursor element = code.children().getFirst();
                Stream.concat(Stream.of(element), element.children(CXCursor_VarDecl()).stream())
                        .forEach(variable -> unproven(variable.type(), variable));
            } else if (isSubscript(code)) {
                log.add(new ObjectFact.Hidden(code.location()));
            } else if (ObjCTypes.isObject(code.type())) {
                object(code, clues);
            } else if (!code.is(CXCursor_CallExpr()) && !code.is(CXCursor_ObjCMessageExpr())) {
                code.operands().forEach(operand -> share(code.type(), declaredType(operand), code));
            }
            if (code.is(CXCursor_ObjCMessageExpr()) || code.is(CXCursor_MemberRefExpr())) {
                pointersToObjects(code);
            }
            if (code.is(CXCursor_CallExpr()) || code.is(CXCursor_ObjCMessageExpr()) || ObjCTypes.isDotSyntax(code)) {
                new Frameworks(log, types).read(code);
            }
            if (code.is(CXCursor_CallExpr())
                    && KnownFunctions.roleOf(code.referenced()) != KnownFunctions.Role.UNKNOWN) {
                libraryCall(code);
            }
        }
        if (ClassTests.SELECTORS.contains(function.name())) {
            log.add(new ObjectFact.Answered(function.location()));
        }
        if (clues.losesSelf()) {
            clues.ownClass()
                    .ifPresent(
                            own -> log.add(new ObjectFact.Opened(types.id(own), "self", false, function.location())));
        }
        if (clues.countsOnTests()) {
            log.add(new ObjectFact.Tested(function.location()));
        }
        if (ClassClues.keepsClass(function)) {
            clues.ownClass().ifPresent(own -> results(function, own, clues));
        }
    }

    /** Two types name the same memory, so that what is stored as one can be read as the other. */
    public void share(ClangType one, ClangType other, Cursor where) {
        // A parameter that is written as an array keeps that type, although it is a pointer.
        boolean isAlike =
                types.isSame(one, other) || types.shapeInSignature(one).equals(types.shapeInSignature(other));
        if (isAlike && !types.mentioned(one).equals(types.mentioned(other))) {
            unproven(one, where);
            unproven(other, where);
        }
    }

    /** Something of this type is given a value, and libclang shows no conversion. */
    public void assign(ClangType target, Cursor value) {
        ObjCTypes.classOf(target)
                .filter(wanted -> !isDeclaredAs(value, wanted))
                .ifPresent(_ -> unproven(target, value));
    }

    private void unproven(ClangType type, Cursor where) {
        List<String> classes = types.classesIn(type);
        if (!classes.isEmpty()) {
            log.add(new ObjectFact.Unproven(classes, where.location()));
        }
    }

    private void object(Cursor code, ClassClues clues) {
        ObjCTypes.classOf(code.type())
                .filter(wanted -> !mayBeTakenFor(code, wanted, clues))
                .ifPresent(_ -> unproven(code.type(), code));
    }

    /** A pointer's own type is believed, as what it is given is judged in its turn. */
    private static boolean mayBeTakenFor(Cursor value, Cursor wanted, ClassClues clues) {
        return isDeclaredAs(value, wanted)
                || clues.originsOf(value)
                        .allMatch(origin -> isDeclaredAs(origin, wanted) || clues.shows(origin, wanted));
    }

    private static boolean isDeclaredAs(Cursor value, Cursor wanted) {
        Cursor source = Syntax.withoutCasts(value);
        return Syntax.isZero(source)
                || (!source.is(CXCursor_UnexposedExpr())
                        && ObjCTypes.classOf(declaredType(source))
                                .filter(declared -> ObjCTypes.inherits(declared, wanted))
                                .isPresent());
    }

    /** A generic class promises a type for its messages and members, and nothing holds it to that. */
    private static ClangType declaredType(Cursor value) {
        boolean mayBeGeneric = value.is(CXCursor_ObjCMessageExpr()) || value.is(CXCursor_MemberRefExpr());
        return mayBeGeneric ? ObjCTypes.resultOf(value.referenced()) : value.type();
    }

    /** Takes a message or a member, of which a generic class may fill a buffer with any objects. */
    private void pointersToObjects(Cursor use) {
        if (!ObjCTypes.isObject(use.type())) {
            share(use.type(), declaredType(use), use);
        }
        List<Cursor> parameters = use.referenced().arguments();
        List<Cursor> arguments = use.is(CXCursor_ObjCMessageExpr()) ? ObjCTypes.argumentsOf(use) : List.of();
        for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
            if (!ObjCTypes.isObject(arguments.get(i).type())) {
                share(arguments.get(i).type(), parameters.get(i).type(), use);
            }
        }
    }

    /** A library can copy one object into the place of another, as {@code memcpy} and a C++ container do. */
    private void libraryCall(Cursor call) {
        List<ClangType> parts = Stream.concat(
                        Stream.of(call),
                        call.operands().stream().flatMap(one -> Stream.concat(Stream.of(one), one.operands().stream())))
                .map(one -> Syntax.withoutCasts(one).type())
                .filter(type -> !type.canonical().isFunction())
                .toList();
        if (parts.stream()
                        .flatMap(part -> types.classesIn(part).stream())
                        .distinct()
                        .count()
                > 1) {
            parts.stream().filter(part -> !ObjCTypes.isObject(part)).forEach(part -> unproven(part, call));
        }
    }

    private void member(Cursor access, ClassClues clues) {
        Cursor ivar = access.referenced();
        if (ObjCTypes.isDotSyntax(access) && isTypeParameter(ObjCTypes.resultOf(ivar))) {
            log.add(new ObjectFact.Hidden(access.location()));
        }
        for (Cursor object : access.operands()) {
            if (ivar.is(CXCursor_ObjCIvarDecl())) {
                if (!Syntax.bare(object).is(CXCursor_ObjCSelfExpr())) {
                    Cursor owner = ObjCTypes.classOfMember(ivar);
                    log.add(new ObjectFact.Opened(
                            types.id(owner), ivar.name(), clues.shows(object, owner), access.location()));
                }
            } else if (ObjCTypes.isObject(object.type()) && !ObjCTypes.isDotSyntax(access)) {
                // An id has no member but the pointer to its class.
                log.add(new Reflection("isa", true, access.location()));
            }
        }
    }

    /** libclang gives {@code collection[key]} neither a kind nor a type. */
    private static boolean isSubscript(Cursor code) {
        return code.is(CXCursor_UnexposedExpr())
                && code.type().spelling().contains("pseudo-object")
                && code.operands().size() == 2;
    }

    /** True of a pointer to one too. */
    private static boolean isTypeParameter(ClangType type) {
        return type.is(CXType_Pointer())
                ? isTypeParameter(type.pointee())
                : ObjCTypes.isObject(type)
                        && ObjCTypes.classOf(type).isEmpty()
                        && !type.spelling().matches(".*\\b(id|Class|instancetype)\\b.*");
    }

    /** The method goes on to use the new object's ivars. */
    private void assignmentToSelf(Cursor operation, ClassClues clues) {
        if (operation.operator().equals("=")
                && Syntax.bare(operation.operands().getFirst()).is(CXCursor_ObjCSelfExpr())) {
            clues.ownClass()
                    .ifPresent(own -> log.add(new ObjectFact.Opened(
                            types.id(own),
                            "self",
                            clues.shows(operation.operands().getLast(), own),
                            operation.location())));
        }
    }

    private void results(Cursor method, Cursor own, ClassClues clues) {
        method.descendants(CXCursor_ReturnStmt(), CXCursor_BlockExpr()).stream()
                .filter(statement -> statement.is(CXCursor_ReturnStmt()))
                .flatMap(statement -> statement.operands().stream())
                .filter(result -> !clues.showsClassOfSelf(result))
                .forEach(result -> log.add(new ObjectFact.Substituted(
                        types.id(own), mayBeTakenFor(result, own, clues), result.location())));
    }
}
