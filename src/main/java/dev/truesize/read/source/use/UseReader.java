package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;

import dev.truesize.input.OtherBuilds;
import dev.truesize.model.use.Fact;
import dev.truesize.model.use.FileFact;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.use.objc.Downcasts;
import dev.truesize.read.source.use.objc.Selectors;
import dev.truesize.read.source.use.operand.ObjCTypes;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.read.source.use.size.SizeTests;
import dev.truesize.read.source.use.unread.SkippedBranches;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads what one file, and the user's headers that it includes, do with types. */
public final class UseReader {
    private final TranslationUnit parsed;
    private final OwnFiles own;
    private final OtherBuilds builds;
    private final UseLog log = new UseLog();
    private final UserTypes types = new UserTypes(log);
    private final Pointers pointers = new Pointers(log, types);
    private final Declared declared = new Declared(log, types, pointers);
    private final Definitions definitions = new Definitions(log, types);
    private final Expressions code = new Expressions(log, types, pointers, declared);
    private final List<Cursor> scopes = new ArrayList<>();

    /** The parse needs a detailed preprocessing record, for the branches that were skipped. */
    public UseReader(TranslationUnit parsed, OwnFiles own, OtherBuilds builds) {
        this.builds = builds;
        this.own = own;
        this.parsed = parsed;
    }

    /** {@code declarations} are those outside system headers. A file with a {@code repair} may have lost code, and counts as unread. */
    public List<Fact> read(List<Cursor> declarations, Optional<String> repair) {
        List<List<Cursor>> inside = Cursor.allDescendants(declarations, Definitions.KINDS);
        for (int i = 0; i < declarations.size(); i++) {
            Stream.concat(Stream.of(declarations.get(i)), inside.get(i).stream())
                    .filter(one -> Definitions.KINDS.contains(one.kind()))
                    .forEach(this::define);
            declared.add(declarations.get(i));
        }
        readAllThatIsReached();
        code.finish(declarations);
        if (parsed.isObjC()) {
            scopes.stream()
                    .filter(scope -> !scope.isRecord() && !ObjCTypes.hasIvars(scope))
                    .forEach(new Downcasts(log, types)::read);
        }
        doubtThoseInOwnSystemHeaders();
        new Selectors(log, types)
                .declareThoseOfFrameworks(
                        parsed, inside.stream().flatMap(List::stream).filter(ObjCTypes::isMethod));
        Set<String> sizeTemplates = Set.of();
        if (parsed.isCpp()) {
            new ConstantExpressions(log, types).read(declarations, scopes);
            sizeTemplates = new SizeTests(log, types).read(declarations, scopes);
        }
        Optional<FileFact.Uncompiled> fault = repair.map(cause -> new FileFact.Uncompiled(parsed.location(), cause))
                .or(() -> parsed.errors().stream()
                        .map(error -> new FileFact.Uncompiled(parsed.location(error.place()), error.message()))
                        .findFirst());
        fault.ifPresent(log::add);
        if (fault.isEmpty()) {
            new SkippedBranches(parsed, log, types, pointers, scopes).read(own, builds, sizeTemplates);
        }
        return log.facts();
    }

    /** With {@code -isystem} or a pragma, a header of the project is a system header, whose code is not read. */
    private void doubtThoseInOwnSystemHeaders() {
        List<Cursor> unread = parsed.topLevel().stream()
                .filter(one -> !one.isPreprocessing()
                        && one.isInSystemHeader()
                        && own.hold(one.place().path()))
                .toList();
        Cursor.allDescendants(unread, Set.of(CXCursor_TypeRef(), CXCursor_DeclRefExpr())).stream()
                .flatMap(List::stream)
                .forEach(name -> log.doubt(types.recordsIn(name.type()), "is used in a system header", name));
    }

    private void define(Cursor cursor) {
        definitions.read(cursor);
        if (cursor.isRecord() || cursor.isClassTemplate() || ObjCTypes.hasIvars(cursor)) {
            scopes.add(cursor);
        }
    }

    private void readAllThatIsReached() {
        for (boolean found = true; found; ) {
            Optional<Cursor> next = declared.nextUnread();
            next.ifPresent(code::read);
            next.ifPresent(scopes::add);
            Optional<ClangType> record = types.describeNext();
            record.ifPresent(this::met);
            found = next.isPresent() || record.isPresent();
        }
    }

    private void met(ClangType record) {
        Cursor declaration = record.declaration();
        if (declaration.is(CXCursor_UnionDecl())) {
            definitions.union(record);
        }
        if (declaration.isTemplateInstance()) {
            record.fields().forEach(declared::add);
            definitions.instance(record);
        }
    }
}
