package dev.truesize.read.source.use.objc;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInstanceMethodDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_BlockPointer;

import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.ObjectFact;
import dev.truesize.model.use.Reflection;
import dev.truesize.model.use.Symbol;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A message runs whichever method has its selector. So a selector is one symbol, on whose types all its methods have to agree. */
public record Selectors(UseLog log, UserTypes types) {
    private static final Pattern WRITTEN = Pattern.compile("@selector\\(([\\w:]+)\\)");

    /** Takes each method. The compiler writes the accessors of a property. */
    public void declare(Cursor method) {
        if (method.isDefinition() || ObjCTypes.propertyOf(method).isPresent()) {
            log(method, Symbol.Role.DEFINES, method);
        }
        signatureOf(method).forEach(type -> log.add(new TypeFact.Encoded(method.name(), types.recordsIn(type))));
        logPassages(method);
        if (method.name().equals("countByEnumeratingWithState:objects:count:")) {
            method.arguments()
                    .forEach(parameter -> log.breaks(
                            types.recordsIn(parameter.type()),
                            Use.Extent.HELD,
                            "is the state of a for-in loop, which the compiler lays out",
                            method));
        }
        List<ClangType> pointers = method.arguments().stream()
                .map(Cursor::type)
                .filter(type -> Syntax.isPointer(type)
                        && !ObjCTypes.isSelector(type)
                        && !type.canonical().is(CXType_BlockPointer()))
                .toList();
        if (!pointers.isEmpty()) {
            log.add(new ObjectFact.TakesPointer(
                    method.name(),
                    pointers.stream()
                            .flatMap(type -> types.recordsIn(type).stream())
                            .toList()));
        }
    }

    /** Takes a message for which the compiler knows no method. libclang does not give its selector, so any method may run. */
    public void sendUndeclared(Cursor message) {
        log.add(new ObjectFact.Selector("", message.location()));
        log.add(new Reflection("a message that has no declaration", false, message.location()));
    }

    /** Takes an expression that makes a selector, or is {@code _cmd}. */
    public void value(Cursor selector) {
        Matcher written = WRITTEN.matcher(selector.source().replaceAll("\\s", ""));
        log.add(new ObjectFact.Selector(written.matches() ? written.group(1) : "", selector.location()));
    }

    private void logPassages(Cursor method) {
        List<ClangType> signature = signatureOf(method);
        for (int i = 0; i < signature.size(); i++) {
            ClangType type = signature.get(i);
            // A class takes messages as an object does. Unrelated classes often give one selector a number in one
            // method, and an object in another.
            boolean isNumber = !Syntax.isPointer(type) && types.mentioned(type).isEmpty();
            for (String owner : isNumber ? List.of(method.usr()) : List.of(method.usr(), method.name())) {
                log.add(new TypeFact.Passage(
                        i + owner,
                        method.name(),
                        types.shapeInSignature(type),
                        types.mentioned(type),
                        method.location()));
            }
        }
    }

    /** A framework's method may be the one that runs, or the one that callers of one of the user's have in mind. */
    public void declareThoseOfFrameworks(TranslationUnit parsed, Stream<Cursor> usersMethods) {
        Set<String> used = usersMethods
                .filter(method -> signatureOf(method).stream()
                        .anyMatch(type -> Syntax.isRaw(type)
                                || !types.recordsIn(type).isEmpty()
                                || ObjCTypes.classOf(type)
                                        .filter(UserTypes::isUsers)
                                        .isPresent()))
                .map(Cursor::name)
                .collect(Collectors.toSet());
        if (!used.isEmpty()) {
            Cursor.allDescendants(
                            parsed.topLevel().stream()
                                    .filter(one -> !one.isPreprocessing() && one.isInSystemHeader())
                                    .toList(),
                            Set.of(CXCursor_ObjCInstanceMethodDecl(), CXCursor_ObjCClassMethodDecl()))
                    .stream()
                    .flatMap(List::stream)
                    .filter(method -> used.contains(method.name()))
                    .forEach(method -> {
                        log(method, Symbol.Role.DEFINES, method);
                        logPassages(method);
                    });
        }
    }

    private static String idOf(Cursor method) {
        return (method.is(CXCursor_ObjCClassMethodDecl()) ? "+" : "-") + method.name();
    }

    public void send(Cursor method, Cursor message) {
        log(method, Symbol.Role.REFERS, message);
    }

    /** Takes an {@code @synthesize}, which may keep a pointer in an ivar of another type. */
    public void synthesize(Cursor directive) {
        List<String> ofProperty = types.mentioned(directive.referenced().type());
        for (Cursor ivar : ivarsOf(directive)) {
            List<String> ofIvar = types.mentioned(ivar.type());
            if (!types.isSame(ivar.type(), directive.referenced().type())) {
                log.doubt(
                        Stream.concat(ofProperty.stream(), ofIvar.stream()).toList(),
                        "is in a property whose ivar has another type",
                        directive);
            }
            new Downcasts(log, types).share(ivar.type(), directive.referenced().type(), directive);
            log.add(new FileFact.Name(ivar.name(), types.recordsIn(ivar.type())));
        }
    }

    /** One that has the property's own name is not written. */
    private static List<Cursor> ivarsOf(Cursor directive) {
        List<Cursor> written = directive.children(CXCursor_MemberRef());
        return !written.isEmpty()
                ? written
                : Stream.of(
                                directive.parent(),
                                ObjCTypes.classOf(directive.referenced().parent()),
                                directive.referenced().parent())
                        .flatMap(block -> block.children(CXCursor_ObjCIvarDecl()).stream())
                        .filter(ivar -> ivar.name().equals(directive.name()))
                        .toList();
    }

    private void log(Cursor method, Symbol.Role role, Cursor where) {
        List<List<String>> signature =
                signatureOf(method).stream().map(types::recordsIn).toList();
        List<String> records =
                signature.stream().flatMap(List::stream).distinct().toList();
        log.add(new Symbol(
                idOf(method),
                method.name().split(":", -1)[0],
                role,
                Symbol.Linkage.EXTERNAL,
                signature.toString(),
                records,
                log.realPath(where.place().path()),
                where.location()));
    }

    /** A method's result, and then its parameters. */
    private static List<ClangType> signatureOf(Cursor method) {
        return Stream.concat(
                        Stream.of(method.resultType()),
                        method.arguments().stream().map(Cursor::type))
                .toList();
    }
}
