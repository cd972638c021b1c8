package dev.truesize.read.source.objc;

import dev.truesize.token.Conditional;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * One {@code @interface} or {@code @implementation} of a class as tokens, whether or not the preprocessor took it.
 *
 * @param storage the tokens that can add an ivar or take one away
 * @param storageNames the names among its ivars, and those of macros that stand alone and so could declare anything
 */
record ObjCClassText(Kind kind, Token first, Token last, Tokens storage, List<String> storageNames) {
    private static final Pattern MACRO_NAME = Pattern.compile("_*[A-Z][A-Z0-9_]+");

    enum Kind {
        INTERFACE,
        EXTENSION,
        IMPLEMENTATION
    }

    /**
     * The block whose keyword is at {@code head}; empty for a category, which has no ivars. A method counts if its name is
     * among the {@code accessors}, since writing one can take a property's ivar away.
     */
    static Optional<ObjCClassText> at(Tokens code, int head, Predicate<String> accessors) {
        int afterName = code.skip(head + 2, "<");
        boolean hasBrackets = code.get(afterName).is("(");
        if (hasBrackets && code.get(afterName + 1).isWord()) {
            return Optional.empty();
        }
        Kind kind = code.get(head).is("@implementation")
                ? Kind.IMPLEMENTATION
                : hasBrackets ? Kind.EXTENSION : Kind.INTERFACE;
        Tokens body = code.slice(code.skip(afterName, "("), code.find(head, "@end") + 1);
        int ivars = 0;
        while (body.get(ivars).isWord() || body.get(ivars).is(":", "<", ">", ">>", ",", "*")) {
            ivars++;
        }
        List<Token> storage = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int at = 0, next; at < body.size(); at = next) {
            Token token = body.get(at);
            next = at + 1;
            if (token.is("{")) {
                next = body.closing(at) + 1;
                if (at == ivars) {
                    storage.addAll(body.slice(at, next).list());
                    names.addAll(body.slice(at, next).names());
                }
            } else if (token.is("@property", "@synthesize", "@dynamic")) {
                next = body.find(at, ";") + 1;
                storage.addAll(body.slice(at, next).list());
            } else if (token.is("-", "+") && body.get(next).is("(")) {
                if (kind == Kind.IMPLEMENTATION
                        && accessors.test(body.get(body.closing(next) + 1).text())) {
                    storage.add(token);
                }
                next = body.find(at, ";", "{");
            } else if (isLoneMacro(body, at)) {
                storage.add(token);
                names.add(token.text());
            }
        }
        return Optional.of(
                new ObjCClassText(kind, code.get(head), body.get(body.size() - 1), new Tokens(storage), names));
    }

    private static boolean isLoneMacro(Tokens code, int at) {
        return code.startsLine(at)
                && MACRO_NAME.matcher(code.get(at).text()).matches()
                && (code.get(at + 1).is("(", ";") || code.startsLine(at + 1));
    }

    /** Whether another branch of a conditional could give the class other ivars. {@code all} are its blocks in this file. */
    boolean dependsOn(Conditional conditional, List<ObjCClassText> all) {
        if (!conditional.holds(first.start())) {
            return storage.between(conditional.start(), conditional.end()).size() > 0;
        }
        List<Kind> inside = all.stream()
                .filter(block -> conditional.holds(block.first().start()))
                .map(ObjCClassText::kind)
                .toList();
        return kind == Kind.EXTENSION
                ? storage.size() > 0 && !inside.contains(Kind.IMPLEMENTATION) && !inside.contains(Kind.INTERFACE)
                : Collections.frequency(inside, kind) > 1;
    }
}
