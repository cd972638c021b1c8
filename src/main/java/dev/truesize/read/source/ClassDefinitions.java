package dev.truesize.read.source;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;

import dev.truesize.model.CppNames;
import dev.truesize.model.Field;
import dev.truesize.read.binary.dwarf.Described;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The classes and class templates that a translation unit defines, as they are written. */
final class ClassDefinitions {
    private static final Pattern INSTANTIATION = Pattern.compile("(extern\\s+)?template\\s+\\w");
    private final Map<String, List<Cursor>> byName = new HashMap<>();
    private final Map<String, Path> realPaths = new HashMap<>();
    private final Predicate<Cursor> isOwn;
    private boolean hasOwnTemplate;

    ClassDefinitions(TranslationUnit source, Predicate<Cursor> isOwn) {
        this.isOwn = isOwn;
        visit(source.topLevel());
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
                        .filter(cursor -> tag != null && tag.contains("<") && isInTemplate(cursor))
                        .filter(hasMembers)
                        .findFirst())
                .orElse(null);
    }

    private Path real(String path) {
        return realPaths.computeIfAbsent(path, _ -> UserFiles.realPath(Path.of(path)));
    }

    /** {@code template class A<int>;} defines nothing of its own. */
    static boolean isExplicitInstantiation(Cursor record) {
        return record.isTemplateInstance()
                && INSTANTIATION.matcher(record.source()).lookingAt();
    }

    static boolean isInTemplate(Cursor cursor) {
        for (Cursor scope = cursor;
                scope.isRecord()
                        || scope.isClassTemplate()
                        || Scopes.isFunction(scope)
                        || scope.is(CXCursor_FunctionTemplate());
                scope = scope.parent()) {
            if (scope.isClassTemplate() || scope.is(CXCursor_FunctionTemplate())) {
                return true;
            }
        }
        return false;
    }

    private void visit(List<Cursor> siblings) {
        for (Cursor cursor : siblings) {
            if (cursor.isRecord() || cursor.isClassTemplate()) {
                if (cursor.isDefinition() && !isExplicitInstantiation(cursor)) {
                    String name = cursor.name();
                    // One with no tag goes by the name of its typedef, but stands at its keyword.
                    boolean hasTag = !cursor.isNameless()
                            && (cursor.start().offset() != cursor.place().offset()
                                    || cursor.printed().contains(name));
                    byName.computeIfAbsent(hasTag ? name : "", _ -> new ArrayList<>())
                            .add(cursor);
                    hasOwnTemplate = hasOwnTemplate || (cursor.isClassTemplate() && isOwn.test(cursor));
                    visit(cursor.children());
                }
            } else if (Scopes.holdsDeclarations(cursor)) {
                visit(cursor.children());
            } else if ((Scopes.isFunction(cursor) || cursor.is(CXCursor_FunctionTemplate()))
                    && !cursor.isInSystemHeader()) {
                visit(Scopes.localDeclarations(cursor));
            }
        }
    }
}
