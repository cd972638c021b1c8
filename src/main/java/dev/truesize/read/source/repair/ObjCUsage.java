package dev.truesize.read.source.repair;

import dev.truesize.read.source.guess.RepairLog;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.regex.Pattern;

/** Guesses what an undeclared name stands for, from its spelling and the tokens around it at {@code at}. */
record ObjCUsage(Tokens code, int at) {
    private static final Pattern MACRO_NAME = Pattern.compile("_*[A-Z][A-Z0-9]*_[A-Z0-9_]*[A-Z0-9]|__[a-z]\\w*[a-z]");
    private static final Pattern HANDLE = Pattern.compile("(?:CF|CG|CM|CT|CV|SC|Sec)[A-Z]\\w+Ref");
    private static final Pattern COLLECTION = Pattern.compile("NS\\w*(Array|Set|Dictionary|Cache|Table|Enumerator)");

    static boolean looksLikeMacro(String name) {
        return MACRO_NAME.matcher(name).matches();
    }

    Token token() {
        return code.get(at);
    }

    /** The declaration so far. */
    Tokens before() {
        return code.slice(code.statementStart(at), at);
    }

    /** The rest of the declaration, with its semicolon. */
    Tokens rest() {
        return code.slice(at, code.find(at, ";") + 1);
    }

    /** What a name is if it stands where clang wants a type. It is not the token here if a macro hides it. */
    RepairLog.Kind kindOfType(String name) {
        boolean isWritten = token().is(name);
        if (looksLikeMacro(name) && !(isWritten && precedesDeclarator())) {
            return RepairLog.Kind.MACRO;
        }
        if (HANDLE.matcher(name).matches()) {
            return RepairLog.Kind.HANDLE;
        }
        if (isWritten && Character.isUpperCase(name.charAt(0)) && isPointedTo()) {
            return RepairLog.Kind.CLASS;
        }
        return isWritten && followsOwnership() ? RepairLog.Kind.OBJECT : RepairLog.Kind.VALUE;
    }

    boolean isPointedTo() {
        int next = code.skip(at + 1, "<");
        return code.get(next).is("*") || code.startsWith(next, "const", "*");
    }

    /** A type comes before a declarator, and a macro before a type. */
    private boolean precedesDeclarator() {
        int next = at + 1;
        while (code.get(next).is("const", "_Nullable", "_Nonnull", "__nullable", "__nonnull")) {
            next++;
        }
        Token second = code.get(next + 1);
        return code.get(next).is(",", ")", "*")
                || (code.get(next).is("(") && second.is("*", "^"))
                || (code.get(next).isWord()
                        && (second.is(";", ",", ":", "=", "[", "(", ")") || looksLikeMacro(second.text())));
    }

    private boolean followsOwnership() {
        int open = code.findLast(at, "(");
        return code.get(at - 1).is("__strong", "__weak", "__unsafe_unretained")
                || (code.get(open - 1).is("@property")
                        && code.closing(open) == at - 1
                        && code.slice(open, at).containsAny("strong", "copy", "retain", "weak"));
    }

    /** In {@code NSArray<X>}, as opposed to {@code id<X>} or {@code UIView<X>}. */
    boolean isTypeArgument() {
        int open = code.findLast(at, "<", ">", ">>", ";", "{", "}");
        return code.get(open).is("<")
                && COLLECTION.matcher(code.get(open - 1).text()).matches();
    }

    /** At the start of a parameter of a block or a function pointer. */
    boolean isParameter() {
        return code.get(at - 1).is("(", ",") && code.startsWith(code.findLast(at, "(", ")") - 1, ")", "(");
    }

    /** Whether the name here heads a category of a class that this file does not implement. */
    boolean headsForeignCategory() {
        return code.get(code.skip(at + 1, "<")).is("(")
                && code.findAll("@implementation")
                        .noneMatch(head -> code.get(head + 1).is(token().text())
                                && !code.get(head + 2).is("("));
    }

    /** Whether the name here is the type of a value, with no star. */
    boolean isUsedByValue() {
        return code.get(at + 1).is(")")
                || (code.get(at + 1).isWord() && code.get(at + 2).is(";", ",", "[", ")"));
    }
}
