package dev.truesize.read.source;

import static java.util.stream.Collectors.joining;

import dev.truesize.model.Location;
import dev.truesize.toolchain.StandIn;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cures the errors that come of a missing header, by declaring what it would have declared. */
final class ObjCMender {
    private static final Pattern MODULE_IMPORT = Pattern.compile("@import[ \\t]+(\\w+)[\\w.]*[ \\t]*;");
    private static final Pattern QUOTED_NAME = Pattern.compile("'(?:struct )?(\\w+)'");
    private static final Pattern POINTER_TO_NAME =
            Pattern.compile("(\\w+)\\s*(?:<[^;{}]{0,400}>\\s*)?(?:const\\s*)?\\*");
    private static final Pattern CATEGORY_OF_NAME = Pattern.compile("\\w+\\s*(?:<[^>]*>\\s*)?\\(");
    private static final Pattern IMPLEMENTS_PROPERTIES = Pattern.compile("@(dynamic|synthesize)\\s([\\w\\s,=]*);");
    private static final Pattern UNKNOWN_TYPE =
            Pattern.compile("unknown type name|no template named|expected a type|a parameter list without types");
    private static final Pattern MACRO_NAME =
            Pattern.compile("_*[A-Z][A-Z0-9]*_[A-Z0-9_]*[A-Z0-9]\\b|__[a-z]\\w*[a-z]\\b");
    private static final Pattern MACRO_AHEAD = Pattern.compile("\\s*(" + MACRO_NAME.pattern() + ")(\\s*\\()?");
    private static final Pattern MACRO_BEHIND = Pattern.compile("\\b(" + MACRO_NAME.pattern() + ")(\\s*\\()?");

    /** What follows a type, as opposed to a macro that comes before one. */
    private static final Pattern DECLARATOR = Pattern.compile(
            "\\w++\\s*(?:(?:const|_Nullable|_Nonnull|__nullable|__nonnull)\\b\\s*)*+(?:[,)*]|\\(\\s*[*^]|\\w++\\s*(?:[;,:=\\[()]|"
                    + MACRO_NAME.pattern() + "))");

    private static final Pattern OWNS_OBJECT = Pattern.compile(
            "@property\\s*\\([^)]*\\b(?:strong|copy|retain|weak)\\b[^)]*\\)\\s*$|\\b__(?:strong|weak|unsafe_unretained)\\s+$");
    private static final Pattern NEEDS_POINTER = Pattern.compile("non-pointer type '(\\w+)'|type argument '(\\w+)'");
    private static final Pattern HANDLE = Pattern.compile("(?:CF|CG|CM|CT|CV|SC|Sec)[A-Z]\\w+Ref");
    private static final Pattern METHOD = Pattern.compile("(?m)^[ \\t]*[-+][ \\t]*\\(");
    private static final Pattern STARTS_DECLARATION =
            Pattern.compile("(?m)^[ \\t]*(?:[-+][ \\t]*\\(|@property|@synthesize|@dynamic|typedef\\b)");

    private final SourceEdits edits;
    private final Inventions inventions;
    private final DefinedMacros definedMacros;

    /** The lines with an error that was cured in this round. Later errors there may follow from it. */
    private final Set<String> cured = new HashSet<>();

    ObjCMender(SourceEdits edits, Inventions inventions, DefinedMacros definedMacros) {
        this.definedMacros = definedMacros;
        this.edits = edits;
        this.inventions = inventions;
    }

    /** A framework that is not there is then done without, like any other missing header. */
    void replaceModuleImports(String path) {
        MODULE_IMPORT.matcher(edits.code(path)).results().forEach(found -> {
            inventions.did("replaced @import " + found.group(1));
            edits.replace(
                    path,
                    found.start(),
                    found.end(),
                    StandIn.hasFramework(found.group(1)) ? "#import <%s/%1$s.h>".formatted(found.group(1)) : "");
        });
    }

    /** Returns whether this is an error of a kind that a declaration, or a looser type, cures. */
    boolean mend(TranslationUnit.Diagnostic error) {
        String line = error.place().path() + ":" + error.place().line();
        boolean isCured = declare(error) || cured.contains(line) || loosen(error) || emptyMacro(error);
        if (isCured) {
            cured.add(line);
        }
        return isCured;
    }

    /** The last resort. A declaration that opens or closes a class is left, and the file refused. */
    void removeDeclaration(TranslationUnit.Diagnostic error, Location location) {
        String path = error.place().path();
        String code = CText.withoutDirectives(edits.code(path));
        int at = Math.min(error.place().offset(), code.length());
        int start = Math.max(CText.statementStart(code, at), code.lastIndexOf('\n', at - 1) + 1);
        Matcher keyword = STARTS_DECLARATION
                .matcher(code)
                .region(CText.statementStart(code, at), Math.min(code.length(), at + 1));
        while (keyword.find()) {
            start = keyword.start();
        }
        int end = code.indexOf(';', at) + 1;
        String removed = end > start ? code.substring(start, end) : "";
        if (removed.isEmpty() || removed.matches("(?s).*([{}]|@interface|@implementation|@protocol|@end).*")) {
            return;
        }
        edits.blank(path, start, end);
        inventions.did("removed declarations that do not compile");
        if (!METHOD.matcher(removed).lookingAt()) {
            inventions.cut(error.place(), location + " does not compile, and was left out (" + error.message() + ")");
        }
    }

    private boolean declare(TranslationUnit.Diagnostic error) {
        String message = error.message();
        String code = edits.code(error.place().path());
        int at = Math.min(error.place().offset(), code.length());
        Matcher quoted = QUOTED_NAME.matcher(message);
        String name = quoted.find() ? quoted.group(1) : "";
        Matcher needsPointer = NEEDS_POINTER.matcher(message);
        if (message.contains("superclass of")
                || message.startsWith("cannot define category for undefined class")
                || (message.startsWith("cannot find interface declaration")
                        && CATEGORY_OF_NAME
                                .matcher(code)
                                .region(at, code.length())
                                .lookingAt()
                        && !Pattern.compile("@implementation\\s+" + name + "\\b(?!\\s*\\()")
                                .matcher(code)
                                .find())) {
            inventions.declare(
                    "#import <objc/NSObject.h>\n@interface " + name + " : NSObject @end", "declared the class " + name);
        } else if (message.startsWith("cannot find protocol declaration")
                || (message.startsWith("no type or protocol named") && !isTypeArgument(code, at))) {
            inventions.declare("@protocol " + name + " @end", "declared the protocol " + name);
        } else if (message.startsWith("no type or protocol named")) {
            inventions.name(
                    name,
                    POINTER_TO_NAME.matcher(code).region(at, code.length()).lookingAt()
                            ? Inventions.Kind.CLASS
                            : Inventions.Kind.OBJECT);
        } else if (UNKNOWN_TYPE.matcher(message).lookingAt()
                || (message.startsWith("type specifier missing") && isParameter(code, at))) {
            return declareType(message.startsWith("unknown") ? name : "", code, at);
        } else if (needsPointer.find()) {
            String type = Objects.requireNonNullElse(needsPointer.group(1), needsPointer.group(2));
            return inventions.kindOf(type) != null
                    && (inventions.name(type, Inventions.Kind.OBJECT)
                            || inventions.kindOf(type) == Inventions.Kind.OBJECT);
        } else if (message.contains("attribute must be of object type")) {
            return CText.names(code.substring(at, Math.max(at, code.indexOf(';', at)))).stream()
                    .anyMatch(type -> inventions.kindOf(type) == Inventions.Kind.VALUE
                            && inventions.name(type, Inventions.Kind.OBJECT));
        } else if (message.contains("incomplete type 'struct ")
                || message.contains("incomplete element type 'struct ")) {
            return !code.matches("(?s).*\\bstruct\\s+" + name + "\\s*\\{.*")
                    && inventions.name(name, Inventions.Kind.STRUCT);
        } else if (message.startsWith("cannot combine with previous 'type-name'")) {
            return CText.names(code.substring(CText.statementStart(code, at), at)).stream()
                    .anyMatch(macro ->
                            MACRO_NAME.matcher(macro).matches() && inventions.name(macro, Inventions.Kind.MACRO));
        } else if (message.startsWith("use of undeclared identifier")) {
            inventions.name(name, Inventions.Kind.CONSTANT);
        } else {
            return false;
        }
        return true;
    }

    /** {@code reported} is empty where clang does not say the name. It is not the one written if a macro hides it. */
    private boolean declareType(String reported, String code, int at) {
        Matcher written = CText.NAME.matcher(code).region(at, code.length());
        if (!written.lookingAt() && reported.isEmpty()) {
            return false;
        }
        String name = reported.isEmpty() ? written.group() : reported;
        boolean isWritten = code.startsWith(name, at);
        Inventions.Kind kind;
        if (MACRO_NAME.matcher(name).matches()
                && !(isWritten
                        && DECLARATOR.matcher(code).region(at, code.length()).lookingAt())) {
            kind = Inventions.Kind.MACRO;
        } else if (HANDLE.matcher(name).matches()) {
            kind = Inventions.Kind.HANDLE;
        } else if (isWritten
                && Character.isUpperCase(name.charAt(0))
                && POINTER_TO_NAME.matcher(code).region(at, code.length()).lookingAt()) {
            kind = Inventions.Kind.CLASS;
        } else {
            kind = isWritten
                            && OWNS_OBJECT
                                    .matcher(code)
                                    .region(CText.statementStart(code, at), at)
                                    .find()
                    ? Inventions.Kind.OBJECT
                    : Inventions.Kind.VALUE;
        }
        // A name that is used both with a star and without is no class.
        if (kind != Inventions.Kind.CLASS && kind != Inventions.Kind.MACRO) {
            inventions.forgetClass(name);
        }
        inventions.name(name, kind);
        return true;
    }

    /** Rewrites what does not bear on a size. */
    private boolean loosen(TranslationUnit.Diagnostic error) {
        String message = error.message();
        String path = error.place().path();
        String code = edits.code(path);
        int at = Math.min(error.place().offset(), code.length());
        if (message.startsWith("type arguments cannot be applied") || message.startsWith("angle brackets contain")) {
            int open = message.startsWith("type") ? code.indexOf('<', at) : code.lastIndexOf('<', at);
            int close = CText.closing(code, open, '<', '>');
            inventions.did("removed type arguments");
            edits.blank(path, Math.max(open, 0), Math.max(Math.max(open, 0), close + 1));
            return close >= 0;
        }
        Matcher quoted = Pattern.compile("interface type '(\\w+)'|interface type cannot be statically allocated")
                .matcher(message);
        if (quoted.find()) {
            return CText.names(code.substring(CText.statementStart(code, at), Math.max(at, code.indexOf(';', at))))
                    .stream()
                    .filter(name -> Pattern.compile("\\b" + name + "\\s*(\\)|\\b\\w+\\s*[;,\\[)])")
                            .matcher(code)
                            .region(CText.statementStart(code, at), code.length())
                            .find())
                    .anyMatch(name -> inventions.forgetClass(name) && inventions.name(name, Inventions.Kind.VALUE));
        }
        return message.startsWith("property implementation must") && removeProperty(error.place(), code);
    }

    /** Takes an undeclared property out of its {@code @dynamic}, or out of the {@code @synthesize} that would give it an ivar. */
    private boolean removeProperty(TranslationUnit.Place place, String code) {
        Matcher statement = IMPLEMENTS_PROPERTIES
                .matcher(code)
                .region(Math.max(0, code.lastIndexOf('@', place.offset())), code.length());
        Matcher name = CText.NAME.matcher(code).region(place.offset(), code.length());
        if (!statement.lookingAt() || !name.lookingAt()) {
            return false;
        }
        String others = Arrays.stream(statement.group(2).split(",", -1))
                .map(other -> other.strip().replaceAll("\\s+", " "))
                .filter(other -> !other.matches(name.group() + "\\b.*"))
                .map(other -> "@" + statement.group(1) + " " + other + ";")
                .collect(joining(" "));
        inventions.did("removed @" + statement.group(1) + " " + name.group());
        if (statement.group(1).equals("synthesize")) {
            inventions.cut(
                    place,
                    "it synthesizes " + name.group()
                            + ", a property whose declaration was not found; declare it in a class extension, or give the SDK with --sysroot");
        }
        edits.rewrite(place.path(), statement.start(), statement.end(), others);
        return true;
    }

    /** An unknown macro shows as a syntax error just before it, or somewhere after it in the same declaration. */
    private boolean emptyMacro(TranslationUnit.Diagnostic error) {
        if (!error.message()
                .matches(
                        "(expected|missing|type specifier|postfix|prefix|call to undeclared|a parameter list|invalid token).*")) {
            return false;
        }
        String code = CText.withoutDirectives(edits.code(error.place().path()));
        int at = Math.min(error.place().offset(), code.length());
        Matcher ahead = MACRO_AHEAD.matcher(code).region(at, code.length());
        Stream<MatchResult> behind =
                MACRO_BEHIND
                        .matcher(code)
                        .region(CText.statementStart(code, at), at)
                        .results()
                        .toList()
                        .reversed()
                        .stream();
        return Stream.concat(ahead.lookingAt() ? Stream.of(ahead.toMatchResult()) : Stream.empty(), behind)
                .filter(macro -> !definedMacros.contains(macro.group(1)) && !isKeyword(macro.group(1)))
                .findFirst()
                .map(macro -> inventions.name(
                                macro.group(1),
                                macro.group(2) == null ? Inventions.Kind.MACRO : Inventions.Kind.FUNCTION_MACRO)
                        || inventions.kindOf(macro.group(1)) != null)
                .orElse(false);
    }

    private static boolean isKeyword(String name) {
        return name.matches(
                "__(attribute|typeof|kindof|covariant|contravariant|bridge\\w*|asm|inline|restrict|const|volatile|signed|extension|thread|alignof|builtin\\w*)");
    }

    /** In {@code NSArray<X>}, as opposed to {@code id<X>} or {@code UIView<X>}. */
    private static boolean isTypeArgument(String code, int at) {
        return code.substring(CText.statementStart(code, at), at)
                .matches("(?s).*\\bNS\\w*(Array|Set|Dictionary|Cache|Table|Enumerator)\\s*<[^<>]*");
    }

    private static boolean isParameter(String code, int at) {
        return code.substring(CText.statementStart(code, at), at).matches("(?s).*\\)\\s*\\(([^()]*,)?\\s*");
    }
}
