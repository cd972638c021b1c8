package dev.truesize.read.source.type;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.Field;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.declared.Selection;
import dev.truesize.read.source.guess.Guesses;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.Workspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The types that {@code --type} names and that are no records: numbers, pointers, arrays, enums and their typedefs. */
public record ValueTypes(TranslationUnit source, TypeReader types, FigureReader figures, Guesses guesses) {
    private static final String TYPEDEF = "truesize_value_";
    private static final String KEYWORD =
            "(?:void|char|short|int|long|float|double|signed|unsigned|const|_Bool|_Complex|_Float16|__int128|_BitInt\\(\\d{1,6}\\))";
    private static final Pattern BUILT_IN =
            Pattern.compile("bool|" + KEYWORD + "(?: " + KEYWORD + "){0,4}(?: \\*{1,3})?(?: ?\\[\\d{1,9}]){0,3}");

    /** Gives a typedef to each built-in type that is selected, as those have no declaration to find. */
    public static Unit declareIn(Unit unit, Selection selection, Workspace workspace) {
        StringBuilder typedefs = new StringBuilder();
        for (int i = 0; i < selection.globs().size(); i++) {
            String name = selection.globs().get(i);
            if (BUILT_IN.matcher(name).matches()) {
                typedefs.append("typedef __typeof__(%s) %s%s;\n"
                        .formatted(name.equals("bool") && !unit.language().isCpp() ? "_Bool" : name, TYPEDEF, i));
            }
        }
        return typedefs.isEmpty()
                ? unit
                : unit.withFlags(
                        List.of(
                                "-include",
                                workspace.write("types.h", typedefs.toString()).toString()),
                        List.of());
    }

    /** A name that is {@code taken} by a record or a class means that. */
    public List<NamedRecord> read(Selection selection, Collection<String> taken) {
        Set<String> wanted = new HashSet<>(selection.globs());
        taken.forEach(wanted::remove);
        List<NamedRecord> values = new ArrayList<>();
        for (Cursor cursor : wanted.isEmpty() ? List.<Cursor>of() : source.topLevel()) {
            if (Scopes.isTypedef(cursor) || (cursor.is(CXCursor_EnumDecl()) && cursor.isDefinition())) {
                String expression =
                        Scopes.isTypedef(cursor) ? cursor.name() : cursor.type().spelling();
                boolean builtIn = expression.startsWith(TYPEDEF);
                String name = builtIn
                        ? selection.globs().get(Integer.parseInt(expression.substring(TYPEDEF.length())))
                        : expression;
                if (figures.shapeOf(cursor.type()).size() > 0
                        && !cursor.type().canonical().isFunction()
                        && wanted.remove(name)) {
                    values.add(
                            value(name, expression, cursor, builtIn ? new Location("built in", 0) : cursor.location()));
                }
            }
        }
        return values;
    }

    private NamedRecord value(String name, String expression, Cursor declaration, Location location) {
        ClangType type = declaration.type();
        String spelling =
                expression.startsWith(TYPEDEF) ? name : type.canonical().spelling();
        Field value = types.noted(Field.of("value", types.read(type, declaration), spelling), type);
        RecordType holder = new RecordType(RecordType.Kind.STRUCT, null, List.of(value), RecordType.Attributes.NONE);
        figures.figures().put(holder, new CompilerFigures.OfRecord(figures.shapeOf(type), Optional.of(List.of(0L))));
        return new NamedRecord(
                name,
                expression,
                holder,
                List.of(),
                location,
                NamedRecord.Role.VALUE,
                true,
                guesses.about(declaration));
    }
}
