package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_ConstantArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_IncompleteArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.model.CType;
import dev.truesize.model.Declarations;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Selection;
import dev.truesize.model.Unread;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the records of a translation unit, and for each a name that C code at the end of the file can use. */
final class RecordFinder {
    private final TypeReader types;
    private final Selection selection;
    private final OwnFiles own;
    private final Map<Long, Found> records = new LinkedHashMap<>();

    /** A record definition. A tagless one gets its name later, from the first declaration that uses it. */
    private static final class Found {
        final Cursor cursor;
        final boolean inNamedFile;
        final List<String> aliases = new ArrayList<>();
        final @Nullable String tag;

        final List<Cursor> typedefs = new ArrayList<>();

        @Nullable
        Use use;

        Found(Cursor cursor, boolean inNamedFile, @Nullable String tag) {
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

    RecordFinder(TranslationUnit source, TypeReader types, Selection selection) {
        this.types = types;
        this.selection = selection;
        this.own = new OwnFiles(selection);
        List<Cursor> typedefs = new ArrayList<>();
        visit(source.topLevel(), null, typedefs);
        // A typedef may come before the definition of its record.
        typedefs.forEach(this::noteAlias);
    }

    /** Reads the selected records. */
    Declarations read() {
        List<Found> wanted = records.values().stream().filter(this::isSelected).toList();
        // A record with attributes may have to wait for the second parse, which runs while the others are read.
        wanted.stream()
                .filter(found -> !found.cursor.hasAttributes())
                .forEach(found -> types.read(found.cursor.type(), found.cursor));
        List<NamedRecord> selected = new ArrayList<>();
        List<Unread> unread = new ArrayList<>();
        for (Found found : wanted) {
            Name name = nameOf(found);
            CType type = found.tag == null && !found.typedefs.isEmpty()
                    ? types.typedef(found.typedefs.getFirst())
                    : types.read(found.cursor.type(), found.cursor);
            if (name == null) {
                unread.add(new Unread.Type(
                        List.of(found.cursor.type().spelling()),
                        found.cursor.location(),
                        "no declaration gives it a name"));
            } else if (type.unaliased() instanceof RecordType) {
                selected.addAll(withRealignedTypedefs(found, name, type));
            } else {
                unread.add(new Unread.Type(
                        namesOf(found), found.cursor.location(), "C++ layout rules are beyond the model"));
            }
        }
        return new Declarations(selected, List.of(), unread);
    }

    /** A typedef with an alignment of its own is another type. It is listed where {@code --type} names it. */
    private List<NamedRecord> withRealignedTypedefs(Found found, Name name, CType type) {
        List<NamedRecord> records = new ArrayList<>();
        List<String> ownNames = namesOf(found);
        for (Cursor typedef : found.typedefs) {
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
                ofMember ? NamedRecord.Role.MEMBER_TYPE : NamedRecord.Role.DEFINITION,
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
    List<String> knownNames() {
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
            } else if (Scopes.isTypedef(cursor) || cursor.is(CXCursor_FieldDecl()) || cursor.is(CXCursor_VarDecl())) {
                if (Scopes.isTypedef(cursor)) {
                    typedefs.add(cursor);
                }
                afterTagless = afterTagless && noteUse(cursor, owner);
            }
        }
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
        if (owner != null && cursor.isAnonymousMember()) {
            visit(cursor.children(), owner, typedefs);
            return false;
        }
        Found found = new Found(cursor, inNamedFile, types.tag(cursor));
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
        if (found != null) {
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
        }
        return names;
    }

    private @Nullable Name nameOf(Found found) {
        if (found.tag != null) {
            String tagged = (found.cursor.is(CXCursor_UnionDecl()) ? "union " : "struct ") + found.tag;
            // In C++ the name may be a typedef's, which no keyword can precede.
            return new Name(tagged, found.aliases.contains(found.tag) ? found.tag : tagged);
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
