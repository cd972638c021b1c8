package dev.truesize.read.source.attribute;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_AlignedAttr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;

import dev.truesize.model.CType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Reads the alignments that the declarations of one parse ask for. */
public final class AlignmentReader {
    private final Parser parser;
    private final TranslationUnit parsed;
    private final Map<String, OptionalLong> bareValues = new HashMap<>();
    private final List<String> unevaluated = new ArrayList<>();
    private @Nullable Map<Long, List<Attribute>> byEntity;
    private @Nullable Map<String, Long> values;

    /** The alignments that one declaration asks for. Both are {@link CType#NATURAL} if it asks for none. */
    public record Asked(long strictest, long last) {
        static final Asked NONE = new Asked(CType.NATURAL, CType.NATURAL);
    }

    public AlignmentReader(Parser parser, TranslationUnit parsed) {
        this.parser = parser;
        this.parsed = parsed;
    }

    /** A message for each alignment whose value was not found. With any, what was read is wrong. */
    public List<String> unevaluated() {
        return unevaluated;
    }

    public Asked of(Cursor declaration) {
        return of(
                declaration,
                attribute -> evaluate(attribute).orElseGet(() -> {
                    unevaluated.add(declaration.location() + ": cannot evaluate " + attribute.specifier()
                            + "; name its value with an enum constant");
                    return CType.NATURAL;
                }));
    }

    /** For C++, where an expression may mean nothing outside its scope, and debug information has its value. */
    public Asked of(Cursor declaration, long described) {
        return of(declaration, _ -> described);
    }

    private Asked of(Cursor declaration, ToLongFunction<Attribute> valueOfExpression) {
        List<Cursor> cursors = alignedAttributes(declaration);
        List<Attribute> attributes =
                cursors.isEmpty() && !declaration.isClassTemplate() ? List.of() : Attribute.alignmentsOn(declaration);
        if (attributes.size() < cursors.size()) {
            attributes = byEntity().getOrDefault(declaration.first().identity(), attributes);
        }
        if (attributes.isEmpty()) {
            return Asked.NONE;
        }
        List<Long> asked = attributes.stream()
                .map(one -> one.literal().orElseGet(() -> valueOfExpression.applyAsLong(one)))
                .toList();
        // GCC applies those before a typedef's name after those that follow it.
        long before = cursors.size() > 1 && Scopes.isTypedef(declaration)
                ? cursors.stream()
                        .filter(one ->
                                one.place().offset() < declaration.place().offset())
                        .count()
                : 0;
        return new Asked(
                Collections.max(asked),
                asked.get((int) (before > 0 ? Math.min(before, asked.size()) : asked.size()) - 1));
    }

    private static List<Cursor> alignedAttributes(Cursor declaration) {
        return declaration.attributes(CXCursor_AlignedAttr());
    }

    private OptionalLong evaluate(Attribute attribute) {
        if (attribute.arguments().size() == 0) {
            return bareValues.computeIfAbsent(
                    attribute.specifier(), bare -> AlignmentProbe.evaluateAlone(bare, parsed));
        }
        if (values == null) {
            values = AlignmentProbe.evaluate(
                    byEntity().values().stream()
                            .flatMap(List::stream)
                            .filter(one -> one.literal().isEmpty() && !one.mentionsNamelessType())
                            .map(Attribute::specifier)
                            .distinct()
                            .toList(),
                    parser);
        }
        Long value = values.get(attribute.specifier());
        return value == null ? OptionalLong.empty() : OptionalLong.of(value);
    }

    /** The alignments on all the declarations of each entity of the parse. */
    private Map<Long, List<Attribute>> byEntity() {
        if (byEntity == null) {
            byEntity = new LinkedHashMap<>();
            collect(parsed.topLevel(), new HashSet<>(), byEntity);
        }
        return byEntity;
    }

    private static void collect(List<Cursor> siblings, Set<Long> seen, Map<Long, List<Attribute>> found) {
        for (Cursor cursor : siblings) {
            boolean isAlignable = Scopes.holdsDeclarations(cursor)
                    || Scopes.isTypedef(cursor)
                    || cursor.is(CXCursor_FieldDecl())
                    || cursor.is(CXCursor_EnumDecl())
                    || cursor.is(CXCursor_ObjCIvarDecl());
            if (Scopes.isFunction(cursor)) {
                collect(Scopes.localDeclarations(cursor), seen, found);
            } else if (isAlignable && seen.add(cursor.identity())) {
                if (!alignedAttributes(cursor).isEmpty()) {
                    found.computeIfAbsent(cursor.first().identity(), _ -> new ArrayList<>())
                            .addAll(Attribute.alignmentsOn(cursor));
                }
                collect(Scopes.holdsDeclarations(cursor) ? cursor.children() : List.of(), seen, found);
            }
        }
    }
}
