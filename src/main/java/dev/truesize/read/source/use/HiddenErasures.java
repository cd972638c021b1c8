package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXMethod;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_Void;

import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Records;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A library's template can turn a pointer into a {@code void *}, or back, where the user's code shows no cast. */
final class HiddenErasures {
    private static final String PREDICATE = "may pass through void * inside ";

    private final UseLog log;
    private final UserTypes types;
    private final Map<Long, Boolean> admits = new HashMap<>();

    HiddenErasures(UseLog log, UserTypes types) {
        this.log = log;
        this.types = types;
    }

    /** Such as {@code emplace_back} on a {@code vector<void *>}. {@code operands} are the object and the arguments.
     * {@code wasCalled} says of a class whether an instantiation of its {@code operator()} has been found. */
    void atCall(Cursor call, List<Cursor> operands, Predicate<Cursor> wasCalled) {
        List<ClangType> parts = Stream.concat(Stream.of(call), operands.stream())
                .map(one -> Syntax.bare(one).type())
                .toList();
        List<String> mentioned = parts.stream()
                .flatMap(part -> types.mentioned(part).stream())
                .distinct()
                .toList();
        parts.stream()
                .filter(part -> Syntax.isOffset(part) && !onlyProjects(call))
                .forEach(offset -> log.doubt(
                        types.held(offset.canonical().memberOf()),
                        "has a pointer to one of its members kept or followed by the library",
                        call));
        if (!mentioned.isEmpty() && parts.stream().anyMatch(this::admitsVoidPointer)) {
            log.doubt(mentioned, PREDICATE + call.name(), call);
        }
        if (!mentioned.isEmpty()
                && parts.stream()
                        .flatMap(part -> Stream.concat(Stream.of(part), Records.basesOf(part.canonical())))
                        .anyMatch(part -> isGeneric(part)
                                && !wasCalled.test(part.canonical().declaration()))) {
            log.doubt(mentioned, "may reach a generic function that was not read, through " + call.name(), call);
        }
    }

    /** An algorithm such as {@code ranges::sort} uses a pointer to a member at once, and neither keeps it nor returns the member. */
    private static boolean onlyProjects(Cursor call) {
        return call.name().equals("operator()")
                && !call.type().canonical().spelling().contains("::*");
    }

    /** The library hands a value to the user's code, as {@code make_unique} does to a constructor. */
    void handedOver(Cursor value, Cursor call) {
        log.doubt(types.mentioned(Syntax.beforeErasure(value).type()), PREDICATE + call.name(), call);
    }

    /** A lambda with {@code auto} parameters, or the like. */
    private static boolean isGeneric(ClangType type) {
        Cursor record = type.canonical().declaration();
        return type.canonical().is(CXType_Record())
                && UserTypes.isUsers(record)
                && record.children(CXCursor_FunctionTemplate()).stream()
                        .anyMatch(method -> method.name().equals("operator()"));
    }

    private boolean admitsVoidPointer(ClangType type) {
        ClangType plain = type.innermost();
        Boolean known = admits.get(plain.identity());
        if (known == null) {
            known = Syntax.isVoidPointer(plain) || partsOf(plain).anyMatch(this::admitsVoidPointer) || wrapsVoid(plain);
            admits.put(plain.identity(), known);
        }
        return known;
    }

    /** Such as {@code shared_ptr<void>}, but not {@code less<void>}, which holds nothing. */
    private boolean wrapsVoid(ClangType type) {
        return type.is(CXType_Record())
                && partsOf(type).anyMatch(part -> part.canonical().is(CXType_Void()))
                && types.measure(type).size() > 1;
    }

    /** The library's own nodes and iterators have reserved names, and many of them take {@code void *} as an argument. */
    private static Stream<ClangType> partsOf(ClangType type) {
        if (type.isFunction()) {
            return type.parameters().stream();
        }
        if (!type.is(CXType_Record())) {
            return Syntax.isPointer(type) || Syntax.isReference(type) ? Stream.of(type.pointee()) : Stream.empty();
        }
        Cursor record = type.declaration();
        if (UserTypes.isUsers(record)) {
            return record.children(CXCursor_CXXMethod()).stream()
                    .filter(method -> method.name().equals("operator()"))
                    .flatMap(method -> method.type().parameters().stream())
                    .filter(Syntax::isVoidPointer);
        }
        return record.name().startsWith("_") ? Stream.empty() : Records.argumentsOf(record);
    }
}
