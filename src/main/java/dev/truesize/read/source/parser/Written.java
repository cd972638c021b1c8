package dev.truesize.read.source.parser;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryOperator;

import dev.truesize.token.Tokens;

/** What libclang has no query for, and so is read from a cursor's tokens. */
public final class Written {
    private Written() {}

    /** A declaration's tokens up to its name. */
    public static Tokens beforeName(Cursor declaration) {
        TranslationUnit owner = declaration.owner();
        return owner.tokensOf(owner.source(declaration.start(), declaration.place()));
    }

    /** Whether a declaration's own text has this token. */
    public static boolean has(Cursor declaration, String spelling) {
        return declaration.owner().holds(declaration.source(), spelling);
    }

    /** {@code template class A<int>;} defines nothing of its own. A specialisation starts with {@code template <>}. */
    public static boolean isExplicitInstantiation(Cursor record) {
        if (!record.isTemplateInstance()) {
            return false;
        }
        Tokens head = beforeName(record);
        return head.get(0).is("extern")
                || (head.get(0).is("template") && !head.get(1).is("<"));
    }

    /** The one token around or between an operation's operands; empty if there is not exactly one. */
    static String operator(Cursor operation) {
        TranslationUnit owner = operation.owner();
        Cursor first = operation.children().getFirst();
        Tokens written = owner.lexer()
                .code(
                        operation.is(CXCursor_UnaryOperator())
                                ? owner.source(operation.start(), first.start())
                                        + owner.source(first.end(), operation.end())
                                : owner.source(
                                        /* start= */ first.end(),
                                        /* end= */ operation
                                                .children()
                                                .getLast()
                                                .start()));
        return written.size() == 1 && !written.get(0).isWord() ? written.get(0).text() : "";
    }
}
