package dev.truesize.toolchain;

import dev.truesize.token.Directive;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.List;

/** Tells the language of a header from tokens that C cannot have. */
final class LanguageMarks {
    /** A text with none of these words and signs is C, and is not worth the start of the lexer. */
    private static final List<String> WORDS = List.of(
            "import",
            "Foundation",
            "UIKit",
            "AppKit",
            "Cocoa",
            "NSObject",
            "namespace",
            "template",
            "class",
            "public",
            "private");

    private static final List<String> SIGNS = List.of("@", "::");

    private static final List<String> OBJC_HEADERS =
            List.of("Foundation/", "UIKit/", "Cocoa/", "AppKit/", "objc/NSObject.h");

    private LanguageMarks() {}

    static Language language(String text, Lexer lexer) {
        if (SIGNS.stream().noneMatch(text::contains) && WORDS.stream().noneMatch(word -> hasWord(text, word))) {
            return Language.C;
        }
        SourceText source = lexer.lex(text);
        // A C header may hold a few lines for the case that C++ or Objective-C includes it.
        boolean isCpp = marksCpp(source.code()) && !tests(source, "__cplusplus");
        boolean isObjC = source.code().containsAny("@interface") || (marksObjC(source) && !tests(source, "__OBJC__"));
        if (isObjC) {
            return isCpp ? Language.OBJCPP : Language.OBJC;
        }
        return isCpp ? Language.CPP : Language.C;
    }

    private static boolean hasWord(String text, String word) {
        for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
            if (!continuesName(text, at - 1) && !continuesName(text, at + word.length())) {
                return true;
            }
        }
        return false;
    }

    private static boolean continuesName(String text, int at) {
        return at >= 0 && at < text.length() && (text.charAt(at) == '_' || Character.isLetterOrDigit(text.charAt(at)));
    }

    private static boolean tests(SourceText source, String macro) {
        return source.directives().stream()
                .anyMatch(directive -> directive.operands().containsAny(macro));
    }

    private static boolean marksObjC(SourceText source) {
        return source.code().containsAny("@protocol", "@implementation", "@class", "@import")
                || source.directives().stream().anyMatch(LanguageMarks::bringsObjC);
    }

    private static boolean bringsObjC(Directive directive) {
        return directive.is("import")
                || directive
                        .header()
                        .filter(header ->
                                header.angled() && OBJC_HEADERS.stream().anyMatch(header.name()::startsWith))
                        .isPresent();
    }

    /** C may use any of these words as a name, so each counts only with what follows it in C++. */
    private static boolean marksCpp(Tokens code) {
        return code.containsSequence("std", "::")
                || code.containsSequence("using", "namespace")
                || code.findAll("namespace", "template", "class", "public", "private")
                        .filter(at -> at == 0
                                || code.startsLine(at)
                                || code.get(at - 1).is(";", "{", "}"))
                        .anyMatch(at -> isKeyword(code, at));
    }

    private static boolean isKeyword(Tokens code, int at) {
        Token next = code.get(at + 1);
        return switch (code.get(at).text()) {
            case "namespace" ->
                next.is("{") || (next.isWord() && !code.get(at + 2).is(";", ",", ")", "["));
            case "template" -> next.is("<");
            case "class" -> next.isWord();
            default -> next.is(":") && code.get(at + 2).kind() != Token.Kind.LITERAL;
        };
    }
}
