package dev.truesize.read.source.type;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_ConstantArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_IncompleteArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.model.CType;
import dev.truesize.model.Caveats;
import dev.truesize.model.CppNames;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.Unread;
import dev.truesize.read.source.guess.Guesses;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.parser.Written;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the records of a translation unit, and a name for each: outside functions, one that C code at the end of the file can use. */
public final class RecordFinder {
    private final TypeReader types;
    private final Selection selection;
    private final OwnFiles own;
    private final Guesses guesses;

    /** The function whose body is being visited. */
    private @Nullable String function;

    private final List<Unread> unread = new ArrayList<>();
    private final List<Pending> pending = new ArrayList<>();
    private final IdentityHashMap<CType, Found> roughlyRead = new IdentityHashMap<>();
    private final IdentityHashMap<RecordType, String> functions = new IdentityHashMap<>();
    private final Map<Long, Found> records = new LinkedHashMap<>();

    /** A record definition. A tagless one gets its name later, from the first declaration that uses it. */
    private static final class Found {
        final Cursor cursor;
        final boolean inNamedFile;
        final List<String> aliases = new ArrayList<>();
        final @Nullable String tag;
        final @Nullable String function;

        final List<Cursor> typedefs = new ArrayList<>();

        @Nullable
        Use use;

        Found(Cursor cursor, boolean inNamedFile, @Nullable String tag, @Nullable String function) {
            this.function = function;
            this.cursor = cursor;
            this.inNamedFile = inNamedFile;
            this.tag = tag;
        }
    }

    /**
     * A variable, typedef or member that leads to a tagless record.
     *
     * @param owner the record that has the member; null for a variable or typedef
     * @param steps a {@code [0]} for each array or pointer on the way
     */
    private record Use(@Nullable Found owner, String name, boolean isType, String steps) {}

    private record Name(String display, String expression) {}

    /**
     * A C++ class that libclang cannot read in full.
     *
     * @param function the one that it is defined in; null if none
     * @param rough what could be read of it; null if nothing
     */
    public record Pending(
            Cursor definition,
            List<String> names,
            @Nullable String function,
            @Nullable NamedRecord rough) {}

    public List<Pending> pending() {
        return pending;
    }

    public RecordFinder(TranslationUnit source, TypeReader types, Selection selection, Guesses guesses) {
        this.guesses = guesses;
        this.types = types;
        this.selection = selection;
        this.own = new OwnFiles(selection);
        List<Cursor> typedefs = new ArrayList<>();
        visit(source.topLevel(), null, typedefs);
        // A typedef may come before the definition of its record.
        typedefs.forEach(this::noteAlias);
    }

    /** Reads the selected records. */
    public Declarations read() {
        List<Found> wanted = records.values().stream().filter(this::isSelected).toList();
        // A record with attributes may have to wait for the pragmas, which are read while the others are.
        types.expect(wanted.stream().map(found -> found.cursor).toList());
        wanted.stream()
                .filter(found -> !found.cursor.hasAttributes())
                .forEach(found -> types.read(found.cursor.type(), found.cursor));
        List<NamedRecord> selected = new ArrayList<>();

        for (Found found : wanted) {
            Name name = nameOf(found);
            CType type = !found.typedefs.isEmpty()
                            && (found.tag == null
                                    || (isNamedByTypedef(found)
                                            && found.typedefs.getFirst().hasAttributes()))
                    ? types.typedef(found.typedefs.getFirst())
                    : types.read(found.cursor.type(), found.cursor);
            if (name == null) {
                unread.add(new Unread.Type(
                        List.of(found.cursor.type().spelling()),
                        found.cursor.location(),
                        "no declaration gives it a name"));
            } else if (type.unaliased() instanceof RecordType record) {
                if (found.function != null) {
                    functions.put(record, found.function);
                }
                Caveats caveats = guesses.about(
                        found.typedefs.isEmpty() || found.tag != null ? found.cursor : found.typedefs.getFirst());
                withRealignedTypedefs(found, name, type).forEach(named -> selected.add(named.withCaveats(caveats)));
                if (types.isRough(type)) {
                    roughlyRead.put(type.unaliased(), found);
                }
            } else if ((found.use == null || found.use.owner() == null)
                    && !Written.isExplicitInstantiation(found.cursor)) {
                pending.add(new Pending(found.cursor, namesOf(found), found.function, null));
            }
        }
        List<NamedRecord> distinct = withDistinctNames(selected);
        for (NamedRecord record : distinct) {
            Found found = roughlyRead.get(record.record());
            if (found != null) {
                pending.add(new Pending(found.cursor, record.names(), found.function, record));
            }
        }
        return new Declarations(distinct, List.of(), unread);
    }

    /** Each function can have its own {@code struct s}. */
    private List<NamedRecord> withDistinctNames(List<NamedRecord> records) {
        if (functions.isEmpty()) {
            return records;
        }
        Map<String, Long> uses =
                records.stream().collect(Collectors.groupingBy(NamedRecord::name, Collectors.counting()));
        Map<String, Integer> renamed = new HashMap<>();
        return records.stream()
                .map(record -> {
                    if (record.role() != NamedRecord.Role.LOCAL || uses.getOrDefault(record.name(), 0L) == 1) {
                        return record;
                    }
                    String name = record.name() + " (in " + functions.get(record.record());
                    int count = renamed.merge(name, 1, Integer::sum);
                    return record.withName(name + (count == 1 ? ")" : ", " + count + ")"));
                })
                .toList();
    }

    /** A typedef with an alignment of its own is another type. It is listed where {@code --type} names it. */
    private List<NamedRecord> withRealignedTypedefs(Found found, Name name, CType type) {
        List<NamedRecord> records = new ArrayList<>();
        List<String> ownNames = namesOf(found);
        for (Cursor typedef : found.function == null ? found.typedefs : List.<Cursor>of()) {
            CType renamed = types.typedef(typedef);
            if (renamed instanceof CType.Alias alias
                    && alias.unaliased() instanceof RecordType
                    && askedAlignment(alias) != askedAlignment(type)
                    && ownNames.removeIf(alias.name()::equals)) {
                records.add(new NamedRecord(
                        alias.name(),
                        alias.name(),
                        alias,
                        List.of(),
                        typedef.location(),
                        NamedRecord.Role.REALIGNED_TYPEDEF,
                        !selection.globs().isEmpty() && selection.takes(List.of(alias.name()), false)));
            }
        }
        boolean ofMember = found.use != null && found.use.owner() != null;
        records.addFirst(new NamedRecord(
                name.display(),
                name.expression(),
                type,
                found.aliases.stream()
                        .filter(alias -> !alias.equals(name.display()))
                        .distinct()
                        .toList(),
                found.cursor.location(),
                found.function != null
                        ? NamedRecord.Role.LOCAL
                        : !ofMember && type.unaliased() instanceof RecordType record && record.isBareClass()
                                ? NamedRecord.Role.CLASS
                                : ofMember ? NamedRecord.Role.MEMBER_TYPE : NamedRecord.Role.DEFINITION,
                !ofMember && selection.takes(ownNames, true)));
        return records;
    }

    /** Of a chain of typedefs, the outermost that asks for an alignment wins. */
    private static long askedAlignment(CType type) {
        return type instanceof CType.Alias alias
                ? alias.aligned() != CType.NATURAL ? alias.aligned() : askedAlignment(alias.target())
                : CType.NATURAL;
    }

    /** Every name that {@code --type} could have matched. */
    public List<String> knownNames() {
        return records.values().stream()
                .flatMap(found -> namesOf(found).stream())
                .toList();
    }

    private void visit(List<Cursor> siblings, @Nullable Found owner, List<Cursor> typedefs) {
        boolean afterTagless = false;
        for (Cursor cursor : siblings) {
            if (cursor.isRecord()) {
                afterTagless = visitRecord(cursor, owner, typedefs) || afterTagless;
            } else if (Scopes.holdsDeclarations(cursor)) {
                visit(cursor.children(), null, typedefs);
            } else if (afterTagless && cursor.is(CXCursor_ObjCIvarDecl())) {
                // The tagless type of an ivar shows as a part of its class.
                records.computeIfPresent(
                        cursor.type().canonical().declaration().identity(),
                        (_, found) -> found.tag == null && found.use == null ? null : found);
            } else if (Scopes.isFunction(cursor)) {
                visitBody(cursor, typedefs);
            } else if (Scopes.isTypedef(cursor) || cursor.is(CXCursor_FieldDecl()) || cursor.is(CXCursor_VarDecl())) {
                if (Scopes.isTypedef(cursor)) {
                    typedefs.add(cursor);
                }
                afterTagless = afterTagless && noteUse(cursor, owner);
            }
        }
    }

    private void visitBody(Cursor cursor, List<Cursor> typedefs) {
        if (cursor.isDefinition() && (selection.all() || own.declare(cursor))) {
            String outer = function;
            function = cursor.name();
            List<Cursor> declarations = Scopes.localDeclarations(cursor);
            if (declarations.stream().noneMatch(RecordFinder::isBrokenType)) {
                visit(declarations, null, typedefs);
            } else if (selection.globs().isEmpty()) {
                declarations.stream()
                        .filter(one -> one.isRecord() && one.isDefinition())
                        .forEach(record -> unread.add(new Unread.Type(
                                List.of(record.type().spelling()),
                                record.location(),
                                "a type in " + cursor.name() + " does not compile")));
            }
            function = outer;
        }
    }

    /** An error in a body is let pass, but must not reach a layout. All of a macro's expansion counts as one place. */
    private static boolean isBrokenType(Cursor local) {
        return !local.is(CXCursor_VarDecl())
                && (local.isInvalid()
                        || (local.start().offset() < local.place().offset()
                                && local.owner().errors().stream()
                                        .map(TranslationUnit.Diagnostic::place)
                                        .anyMatch(error -> error.path()
                                                        .equals(local.place().path())
                                                && local.start().offset() <= error.offset()
                                                && error.offset() <= local.end().offset())));
    }

    /** Returns whether the record still needs a name. */
    private boolean visitRecord(Cursor cursor, @Nullable Found owner, List<Cursor> typedefs) {
        if (!cursor.isDefinition() || records.containsKey(cursor.identity())) {
            return false;
        }
        boolean inNamedFile = selection.all() || own.declare(cursor);
        if (!inNamedFile && !selection.reachesIncludes()) {
            return false;
        }
        // One inside a template has no layout until the template is given its arguments.
        if (!types.isComplete(cursor.type())) {
            return false;
        }
        if (owner != null && cursor.isAnonymousMember()) {
            visit(cursor.children(), owner, typedefs);
            return false;
        }
        Found found = new Found(cursor, inNamedFile, types.tag(cursor), function);
        records.put(cursor.identity(), found);
        visit(cursor.children(), found, typedefs);
        return found.tag == null;
    }

    /** Returns whether the declaration uses a tagless record. Others in the same declaration may follow. */
    private boolean noteUse(Cursor declaration, @Nullable Found owner) {
        ClangType type = declaration.type().canonical();
        StringBuilder steps = new StringBuilder();
        while (type.is(CXType_Pointer()) || type.is(CXType_ConstantArray()) || type.is(CXType_IncompleteArray())) {
            type = type.is(CXType_Pointer()) ? type.pointee() : type.element();
            steps.append("[0]");
        }
        Found found = type.is(CXType_Record()) ? records.get(type.declaration().identity()) : null;
        if (found == null || found.tag != null) {
            return false;
        }
        if (found.use == null) {
            found.use = new Use(
                    declaration.is(CXCursor_FieldDecl()) ? owner : null,
                    declaration.name(),
                    Scopes.isTypedef(declaration),
                    steps.toString());
        }
        return true;
    }

    private void noteAlias(Cursor typedef) {
        ClangType type = typedef.type().canonical();
        Found found = type.is(CXType_Record()) ? records.get(type.declaration().identity()) : null;
        if (found != null && (found.function != null || !Scopes.isFunction(typedef.parent()))) {
            found.aliases.add(typedef.name());
            found.typedefs.add(typedef);
        }
    }

    private boolean isSelected(Found found) {
        if (found.use != null && found.use.owner() != null) {
            return isSelected(found.use.owner());
        }
        return selection.takes(selection.globs().isEmpty() ? List.of() : namesOf(found), found.inNamedFile);
    }

    private List<String> namesOf(Found found) {
        List<String> names = new ArrayList<>(found.aliases);
        Name name = nameOf(found);
        if (name != null) {
            names.addFirst(name.display());
        }
        if (found.tag != null) {
            names.add(found.tag);
            if (found.cursor.is(CXCursor_ClassDecl())) {
                names.add("class " + found.tag);
            }
            if (found.tag.contains("::")) {
                names.add(CppNames.unqualified(found.tag));
            }
        }
        return names;
    }

    /** In C++ what looks like a tag may be a typedef's name, which no keyword can precede. */
    private boolean isNamedByTypedef(Found found) {
        return types.readsCpp() && found.tag != null && found.aliases.contains(CppNames.unqualified(found.tag));
    }

    private @Nullable Name nameOf(Found found) {
        if (found.tag != null) {
            String tagged = (found.cursor.is(CXCursor_UnionDecl()) ? "union " : "struct ") + found.tag;
            return new Name(tagged, isNamedByTypedef(found) ? found.tag : tagged);
        }
        if (!found.typedefs.isEmpty()) {
            return new Name(found.aliases.getFirst(), found.aliases.getFirst());
        }
        Use use = found.use;
        if (use == null) {
            return null;
        }
        if (use.owner() == null) {
            String value = use.isType() ? "(*(" + use.name() + " *)0)" : use.name();
            return new Name("typeof(" + use.name() + use.steps() + ")", "__typeof__(" + value + use.steps() + ")");
        }
        Name owner = nameOf(use.owner());
        return owner == null
                ? null
                : new Name(
                        owner.display() + "." + use.name() + use.steps(),
                        "__typeof__(((" + owner.expression() + " *)0)->" + use.name() + use.steps() + ")");
    }
}
