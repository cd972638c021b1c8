package dev.truesize.read.source.cpp;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;

import dev.truesize.model.CppNames;
import dev.truesize.model.Field;
import dev.truesize.model.declared.Selection;
import dev.truesize.read.binary.dwarf.Described;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The classes and class templates that a translation unit defines, as they are written. */
final class ClassDefinitions {
    private final Map<String, List<Cursor>> byName = new HashMap<>();
    private final Map<String, Path> realPaths = new HashMap<>();
    private final boolean hasOwnTemplate;

    ClassDefinitions(TranslationUnit source, OwnFiles own, Selection selection) {
        List<Cursor> all = Scopes.recordDefinitions(
                source.topLevel(), function -> selection.all() || !function.isInSystemHeader());
        all.forEach(one -> byName.computeIfAbsent(hasTag(one) ? one.name() : "", _ -> new ArrayList<>())
                .add(one));
        hasOwnTemplate = all.stream().anyMatch(one -> one.isClassTemplate() && own.declare(one));
    }

    boolean hasOwnTemplate() {
        return hasOwnTemplate;
    }

    boolean hasTemplate(String name) {
        return byName.getOrDefault(name, List.of()).stream().anyMatch(Cursor::isClassTemplate);
    }

    /** The text that a record comes from. An explicit instantiation has a place of its own, and is known by its members. */
    @Nullable
    Cursor of(Described described) {
        String tag = described.type().tag();
        List<Cursor> namesakes = byName.getOrDefault(tag == null ? "" : CppNames.simple(tag), List.of());
        List<String> members = described.type().fields().stream()
                .map(Field::name)
                .filter(Objects::nonNull)
                .toList();

        Predicate<Cursor> isHere = cursor -> cursor.place().line() == described.line()
                && real(cursor.place().path()).equals(real(described.path()));
        Predicate<Cursor> hasMembers = cursor -> cursor.children(CXCursor_FieldDecl()).stream()
                .map(Cursor::name)
                .filter(name -> !name.isEmpty())
                .toList()
                .equals(members);
        return namesakes.stream()
                .filter(isHere.and(hasMembers))
                .findFirst()
                .or(() -> namesakes.stream()
                        .filter(cursor -> tag != null && tag.contains("<") && cursor.isInTemplate())
                        .filter(hasMembers)
                        .findFirst())
                .orElse(null);
    }

    private Path real(String path) {
        return realPaths.computeIfAbsent(path, _ -> UserFiles.realPath(Path.of(path)));
    }

    /** A record with no tag goes by the name of its typedef, but stands at its keyword. So does all that a macro writes. */
    private static boolean hasTag(Cursor record) {
        return !record.isNameless()
                && (record.start().offset() != record.place().offset()
                        || record.owner().holds(record.printed(), record.name()));
    }
}
