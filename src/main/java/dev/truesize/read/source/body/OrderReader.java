package dev.truesize.read.source.body;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassTemplatePartialSpecialization;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCCategoryDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCClassRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCImplementationDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StructDecl;

import dev.truesize.input.OtherBuilds;
import dev.truesize.model.CppNames;
import dev.truesize.model.use.Body;
import dev.truesize.model.use.InitialiserList;
import dev.truesize.model.use.OrderFacts;
import dev.truesize.read.source.guess.RepairLog;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.parser.Written;
import dev.truesize.read.source.repair.SourceEdits;
import dev.truesize.read.source.use.UseReader;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads from a parse what it takes to move members safely: the text of the user's types, and the code that relies on their order. */
public final class OrderReader {
    private static final Set<Integer> WITH_MEMBERS = Set.of(
            CXCursor_StructDecl(),
            CXCursor_ClassDecl(),
            CXCursor_ClassTemplate(),
            CXCursor_ClassTemplatePartialSpecialization(),
            CXCursor_ObjCInterfaceDecl(),
            CXCursor_ObjCCategoryDecl(),
            CXCursor_ObjCImplementationDecl());
    private static final Set<Integer> CONSTRUCTORS = Set.of(CXCursor_Constructor(), CXCursor_FunctionTemplate());
    private static final Set<Integer> KINDS =
            Stream.of(WITH_MEMBERS, CONSTRUCTORS).flatMap(Set::stream).collect(Collectors.toUnmodifiableSet());

    private final TranslationUnit parsed;
    private final OwnFiles own;
    private final SourceEdits asWritten;
    private final Macros macros;
    private final Map<String, String> realPaths = new HashMap<>();
    /** For each file, how much of its start no repair has changed. */
    private final Map<String, Integer> untouched = new HashMap<>();

    private final Set<Long> seen = new HashSet<>();
    private final List<Body> bodies = new ArrayList<>();
    private final List<InitialiserList> initialiserLists = new ArrayList<>();

    /** {@code asWritten} has the files without any repairs. */
    public OrderReader(TranslationUnit parsed, OwnFiles own, SourceEdits asWritten) {
        this.parsed = parsed;
        this.own = own;
        this.asWritten = asWritten;
        this.macros = new Macros(parsed);
    }

    /** The {@code defaulted} classes were given an empty implementation. */
    public OrderFacts read(OtherBuilds builds, RepairLog repairs, Set<String> defaulted) {
        List<Cursor> declarations = parsed.topLevel().stream()
                .filter(one -> !one.isPreprocessing()
                        && !one.isInSystemHeader()
                        && !one.place().path().isEmpty())
                .filter(one -> !one.is(CXCursor_ObjCImplementationDecl()) || !defaulted.contains(one.name()))
                .toList();
        List<List<Cursor>> inside = Cursor.allDescendants(declarations, KINDS);
        for (int i = 0; i < declarations.size(); i++) {
            visit(declarations.get(i));
            inside.get(i).forEach(this::visit);
        }
        return new OrderFacts(
                bodies,
                initialiserLists,
                new UseReader(parsed, own, builds).read(declarations, repairs.firstThatMayHideCode()),
                Stream.concat(
                                repairs.hiddenErrors().stream(),
                                parsed.errors().stream().map(parsed::describe))
                        .toList());
    }

    private void visit(Cursor cursor) {
        if (CONSTRUCTORS.contains(cursor.kind()) && cursor.isDefinition()) {
            addInitialiserList(cursor);
        }
        if (WITH_MEMBERS.contains(cursor.kind()) && seen.add(cursor.identity()) && own.declare(cursor)) {
            addBody(cursor);
        }
    }

    private void addBody(Cursor owner) {
        boolean isObjC = !owner.isRecord() && !owner.isClassTemplate();
        List<Cursor> members = isObjC
                ? owner.children(CXCursor_ObjCIvarDecl())
                : !owner.isDefinition() || Written.isExplicitInstantiation(owner) ? List.of() : membersOf(owner);
        if (members.isEmpty()) {
            return;
        }
        String path = owner.place().path();
        String className = !isObjC
                ? ""
                : owner.is(CXCursor_ObjCCategoryDecl())
                        ? owner.children(CXCursor_ObjCClassRef()).getFirst().name()
                        : owner.name();
        String text = asWritten.text(path);
        if (followsRepair(members.getLast(), path)) {
            bodies.add(
                    new Body(
                            keyOf(owner),
                            owner.location(),
                            className,
                            0,
                            0,
                            List.of(),
                            List.of(),
                            "its file compiles here only after changes, which verify lists; give the missing headers with --sysroot or -I"));
            return;
        }
        bodies.add(new BodyReader(owner, text, asWritten.lexed(path), macros)
                .read(keyOf(owner), owner.location(), className, members));
    }

    private void addInitialiserList(Cursor function) {
        Cursor type = function.parent();
        // libclang names a constructor, a template too, after its class, with any arguments of the class's template.
        if (!(type.isRecord() || type.isClassTemplate())
                || !CppNames.simple(function.name()).equals(type.name())
                || function.children().isEmpty()) {
            return;
        }
        String path = function.place().path();
        Optional<String> obstacle = !own.declare(function)
                ? Optional.of("is outside the files that were given")
                : followsRepair(function, path)
                        ? Optional.of("is in a file that compiles only after changes")
                        : Optional.empty();
        new InitialiserListReader(
                        function,
                        new InitialiserList.Constructor(keyOf(type), keyOf(function), function.location()),
                        parsed.text(path))
                .read(obstacle)
                .ifPresent(initialiserLists::add);
    }

    /** Whether a repair has changed the file before this declaration's end, so that offsets are not those of the user's text. */
    private boolean followsRepair(Cursor declaration, String path) {
        return declaration.end().offset()
                > untouched.computeIfAbsent(path, _ -> commonLength(parsed.bytes(path), asWritten.text(path)));
    }

    private static int commonLength(String one, String other) {
        int mismatch = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        return mismatch < 0 ? one.length() : mismatch;
    }

    /** A template has no type to ask, and its children hold an anonymous member only as its record. */
    private static List<Cursor> membersOf(Cursor record) {
        return record.children().stream()
                .filter(child -> child.is(CXCursor_FieldDecl()) || (child.isRecord() && child.isAnonymousMember()))
                .toList();
    }

    private Body.Key keyOf(Cursor type) {
        TranslationUnit.Place place = type.place();
        return new Body.Key(
                realPaths.computeIfAbsent(
                        place.path(), path -> UserFiles.realPath(Path.of(path)).toString()),
                place.offset());
    }
}
