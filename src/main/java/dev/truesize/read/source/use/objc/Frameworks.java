package dev.truesize.read.source.use.objc;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.model.Graphs;
import dev.truesize.model.use.ObjectFact;
import dev.truesize.model.use.Reflection;
import dev.truesize.model.use.TypeFact;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A framework keeps the user's objects, and wherever it deals in {@code void *} it can hand one out without its class. */
public record Frameworks(UseLog log, UserTypes types) {
    /** In a method with such a name, a {@code void *} is a buffer, or comes back as the user gave it. */
    private static final Pattern NO_OBJECT = Pattern.compile("(?i).*(bytes|context).*");

    private static final Pattern HOLDS_NO_OBJECT = Pattern.compile("NS(Mutable)?(String|Data|URL|Number|Date)");

    /** Takes a call, a message or the use of a property. */
    void read(Cursor use) {
        Cursor target = use.referenced();
        if (target.identity() == 0
                || UserTypes.isUsers(target)
                || KnownFunctions.roleOf(target) != KnownFunctions.Role.UNKNOWN
                || NO_OBJECT.matcher(target.name()).matches()) {
            return;
        }
        if (target.name().startsWith("setValue")) {
            log.add(new ObjectFact.Hidden(use.location()));
        }
        List<ClangType> signature = Stream.concat(
                        Stream.of(ObjCTypes.resultOf(target)),
                        target.arguments().stream().map(Cursor::type))
                .toList();
        if (use.is(CXCursor_CallExpr()) && signature.stream().anyMatch(ObjCTypes::isSelector)) {
            // A selector leads to the types of its methods.
            log.add(new Reflection(target.name(), false, use.location()));
        }
        boolean hasObjects = ObjCTypes.isMethod(target)
                || ObjCTypes.isDotSyntax(use)
                || signature.stream().anyMatch(type -> !types.classesIn(type).isEmpty());
        if (hasObjects
                && Graphs.reachable(signature, Frameworks::partsOf).stream().anyMatch(Syntax::isVoidPointer)) {
            log.doubt(List.of(TypeFact.ANY_OBJECT), "passes through void * in " + target.name(), use);
        }
    }

    /** Takes a cast of an object to a plain pointer. A collection then shows its elements, as Core Foundation's do. */
    public void bridge(Cursor cast, ClangType object) {
        ObjCTypes.classOf(object)
                .filter(one -> !UserTypes.isUsers(one)
                        && !HOLDS_NO_OBJECT.matcher(one.name()).matches())
                .ifPresent(one -> log.doubt(
                        List.of(TypeFact.ANY_OBJECT),
                        "is kept in " + one.name() + ", which is cast to a pointer",
                        cast));
    }

    /** A zone only allocates. */
    private static List<ClangType> partsOf(ClangType type) {
        ClangType plain = type.canonical();
        if (plain.isFunction()) {
            return Stream.concat(Stream.of(plain.result()), plain.parameters().stream())
                    .toList();
        }
        if (plain.is(CXType_Record())) {
            return plain.declaration().name().endsWith("NSZone")
                    ? List.of()
                    : plain.fields().stream().map(Cursor::type).toList();
        }
        return Syntax.isPointer(plain) && !ObjCTypes.isSelector(plain) ? List.of(Syntax.pointee(plain)) : List.of();
    }
}
