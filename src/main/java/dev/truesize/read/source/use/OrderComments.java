package dev.truesize.read.source.use;

import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.List;
import java.util.regex.Pattern;

/** Heeds a comment, in a type, above it or at the top of its file, that asks for the order to be kept. A comment only ever adds a caution. */
public final class OrderComments {
    /** Says something of all the members on one side of it, which a member that crossed it would make untrue. */
    public static final Pattern DIVIDER = Pattern.compile(
            "(?i:\\b(fields|members|variables|anything|everything|all)\\W+(\\w+\\W+)?(below|above|(after|before|from|up to) (this|here))\\b)");

    private static final Pattern SEPARATES = Pattern.compile("(?i)false.sharing|(own|separate|different) cache.?line");
    private static final String DEMAND = "(?i)\\b(must|keep|needs? to|has to|should|always)\\W+(\\w+\\W+){0,4}";
    private static final Pattern STAYS_FIRST = Pattern.compile(DEMAND + "first\\b");
    private static final Pattern STAYS_LAST = Pattern.compile(DEMAND + "(last|at the end)\\b");
    private static final Pattern KEEPS_ORDER =
            Pattern.compile("(?i)(not|n't|never)\\W+(\\w+\\W+){0,2}re-?(order|arrang)"
                    + "|\\b(order|layout)\\W+(matters|is (important|significant|fixed)|must)|\\b(this|same) order\\b"
                    + "|\\border of (the |these )?(fields|members)");

    private static final Pattern GENERATED = Pattern.compile(
            "(?i)do not (edit|modify)|@generated|(auto(matically)?[- ]?generated|generated (by|from))\\b");

    private static final Pattern OFFSET =
            Pattern.compile("(?i)[/*!<\\s]*(\\+?0x\\p{XDigit}+|\\+\\d+|(offset|bytes?):? (0x)?\\d)");

    private OrderComments() {}

    static void read(Cursor type, List<Cursor> fields, UseLog log, UserTypes types) {
        String path = type.place().path();
        if (fields.size() < 2 || !type.start().path().equals(path)) {
            return;
        }
        SourceText text = type.owner().text(path);
        Tokens code = text.code();
        text.comments().between(0, code.get(0).start()).stream()
                .filter(comment -> GENERATED.matcher(comment.text()).find())
                .limit(1)
                .forEach(comment -> doubt(type, "is in a file that says it is generated", comment, log, types));
        int from = code.get(code.statementStart(code.indexAt(type.start().offset())) - 1)
                .end();
        text.comments().between(type.start().offset(), type.end().offset()).stream()
                .filter(comment -> OFFSET.matcher(comment.text()).lookingAt())
                .skip(1)
                .limit(1)
                .forEach(comment -> doubt(type, "has comments that give its offsets", comment, log, types));
        for (Token comment :
                text.comments().between(from, type.end().offset()).stream().toList()) {
            if (KEEPS_ORDER.matcher(comment.text()).find()) {
                doubt(type, "has a comment about its order", comment, log, types);
            }
            if (DIVIDER.matcher(comment.text()).find()
                    || SEPARATES.matcher(comment.text()).find()) {
                divide(fields, comment, types);
            }
            if (STAYS_FIRST.matcher(comment.text()).find()) {
                types.keepSequence(fields.getFirst(), fields, "a comment keeps a member first", fields.getFirst());
            }
            if (STAYS_LAST.matcher(comment.text()).find()) {
                types.keepSequence(fields.getLast(), fields, "a comment keeps a member last", fields.getLast());
            }
        }
    }

    /** A comment on a member's own line moves with that member, which then has to stay at the border. */
    private static void divide(List<Cursor> fields, Token comment, UserTypes types) {
        List<Cursor> below = fields.stream()
                .filter(field -> field.start().offset() > comment.start())
                .toList();
        for (Cursor above : fields.subList(0, fields.size() - below.size())) {
            types.keepSequence(
                    above,
                    above.end().line() == comment.line() ? fields : below,
                    "a comment speaks of the members on one side of it",
                    above);
        }
    }

    private static void doubt(Cursor type, String predicate, Token comment, UseLog log, UserTypes types) {
        log.add(new Use(
                List.of(types.id(type)),
                Use.Extent.ITSELF,
                Use.Grade.DOUBT,
                predicate,
                type.owner().location(new TranslationUnit.Place(type.place().path(), comment.line(), 0))));
    }
}
