package dev.truesize.read.source.use.unread;

import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.token.Tokens;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Keeps a last member last if another build may give it a flexible array, through a macro, a typedef or its own members. */
final class OpenEnds {
    private final UserTypes types;
    private final EnclosingCode enclosing;
    private final Set<String> words = new HashSet<>();
    private final Set<Long> records = new HashSet<>();

    OpenEnds(UserTypes types, EnclosingCode enclosing) {
        this.types = types;
        this.enclosing = enclosing;
    }

    void noteSkippedLine(String path, Tokens line) {
        if (!hasArray(line)) {
            return;
        }
        if (line.containsAny("typedef", "using")) {
            words.add(line.get(line.containsAny("=") ? line.find(0, "=") - 1 : line.find(0, "[") - 1)
                    .text());
        }
        enclosing
                .scopesAround(new EnclosingCode.Site(path, line.get(0)))
                .filter(Cursor::isRecord)
                .forEach(record -> records.add(record.identity()));
    }

    void noteSkippedMacro(String name, Tokens body) {
        if (hasArray(body)) {
            words.add(name);
        }
    }

    /** Call this after the last note, for each file. */
    void keepLast(String path, OtherDefinitions macros) {
        if (words.isEmpty() && records.isEmpty()) {
            return;
        }
        String[] open = macros.withUsers(words).toArray(String[]::new);
        for (Cursor record : enclosing.scopesIn(path)) {
            List<Cursor> fields =
                    record.isRecord() && !record.isInTemplate() ? record.type().fields() : List.of();
            if (!fields.isEmpty() && mayBeOpen(fields.getLast(), open)) {
                types.keepSequence(
                        fields.getLast(),
                        fields,
                        "its last member may end in an array in another build",
                        fields.getLast());
            }
        }
    }

    private boolean mayBeOpen(Cursor member, String[] open) {
        ClangType type = member.type().canonical();
        Tokens text = member.owner()
                .text(member.start().path())
                .code()
                .onLines(member.start().line(), member.end().line());
        return text.containsAny(open)
                || (type.is(CXType_Record())
                        && UserTypes.isUsers(type.declaration())
                        && (records.contains(type.declaration().identity())
                                || (!type.fields().isEmpty()
                                        && mayBeOpen(type.fields().getLast(), open))));
    }

    private static boolean hasArray(Tokens code) {
        return code.findAll("[")
                .anyMatch(at -> code.get(at + 1).is("]")
                        || (code.get(at + 1).is("0", "1") && code.get(at + 2).is("]")));
    }
}
