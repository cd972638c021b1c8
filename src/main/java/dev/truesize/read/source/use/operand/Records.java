package dev.truesize.read.source.use.operand;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXBaseSpecifier;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Invalid;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Small questions about what a struct or a class is made of. */
public final class Records {
    private Records() {}

    public static boolean endsInArray(ClangType type) {
        List<Cursor> fields =
                type.is(CXType_Record()) && UserTypes.isUsers(type.declaration()) ? type.fields() : List.of();
        boolean isUnion = !fields.isEmpty() && type.declaration().is(CXCursor_UnionDecl());
        return type.isArray()
                || fields.reversed().stream()
                        .limit(isUnion ? Long.MAX_VALUE : 1)
                        .anyMatch(last -> endsInArray(last.type().canonical()));
    }

    /** The last member's type, if it is an array of at most one element, which code may run past. */
    public static Optional<ClangType> openArrayOf(ClangType type) {
        return (type.is(CXType_Record()) ? type.fields() : List.<Cursor>of())
                .reversed().stream()
                        .findFirst()
                        .map(last -> last.type().canonical())
                        .filter(last -> last.isArray() && last.length() <= 1);
    }

    public static boolean hasConstructor(ClangType record) {
        return record.declaration().pattern().children(CXCursor_Constructor()).stream()
                .anyMatch(one -> !one.needsNoBody());
    }

    /** The template arguments of a class, and of the classes around it. */
    public static Stream<ClangType> argumentsOf(Cursor record) {
        return Stream.iterate(record, Cursor::isRecord, Cursor::parent)
                .filter(Cursor::isTemplateInstance)
                .flatMap(instance -> instance.type().canonical().templateArguments().stream())
                .filter(argument -> !argument.is(CXType_Invalid()));
    }

    /** libclang lists no base of an instantiation, so the template's stand in, and its arguments for any that depends on them. */
    public static Stream<ClangType> basesOf(ClangType record) {
        Cursor declaration = record.declaration();
        return Stream.of(declaration, declaration.pattern().definition())
                .distinct()
                .flatMap(one -> one.children(CXCursor_CXXBaseSpecifier()).stream())
                .flatMap(base -> Syntax.isDependent(base.type()) ? argumentsOf(declaration) : Stream.of(base.type()))
                .map(ClangType::canonical)
                .filter(base -> base.is(CXType_Record()));
    }
}
