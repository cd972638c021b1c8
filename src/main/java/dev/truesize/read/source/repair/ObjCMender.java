package dev.truesize.read.source.repair;

import dev.truesize.model.Location;
import dev.truesize.read.source.guess.RepairLog;
import dev.truesize.read.source.parser.DefinedMacros;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.StandIn;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Cures the errors that come of a missing header, by declaring what it would have declared. libclang names an error only
 * by its message, so that picks the cure. A wrong pick passes nothing: each cure is in the {@link RepairLog}.
 */
final class ObjCMender {
    private static final Pattern QUOTED_NAME = Pattern.compile("'(?:struct )?(\\w+)'");
    private static final Pattern UNKNOWN_TYPE =
            Pattern.compile("unknown type name|no template named|expected a type|a parameter list without types");
    private static final Pattern NEEDS_POINTER = Pattern.compile("(?:non-pointer type|type argument) '(\\w+)'");
    private static final Pattern SYNTAX_ERROR = Pattern.compile(
            "expected|missing|type specifier|postfix|prefix|call to undeclared|a parameter list|invalid token");
    private static final Pattern RESERVED_WORD = Pattern.compile(
            "__(attribute|typeof|kindof|covariant|contravariant|bridge\\w*|asm|inline|restrict|const|volatile|signed|extension|thread|alignof|builtin\\w*)");

    private final SourceEdits edits;
    private final RepairLog log;
    private final DefinedMacros definedMacros;

    /** The lines with an error that was cured in this round. Later errors there may follow from it. */
    private final Set<Location> cured = new HashSet<>();

    ObjCMender(SourceEdits edits, RepairLog log, DefinedMacros definedMacros) {
        this.definedMacros = definedMacros;
        this.edits = edits;
        this.log = log;
    }

    /** A framework that is not there is then done without, like any other missing header. */
    void replaceModuleImports(String path) {
        Tokens code = edits.code(path);
        code.findAll("@import").forEach(at -> {
            String module = code.get(at + 1).text();
            Token end = code.get(code.find(at, ";"));
            if (end.line() == code.get(at).line()) {
                log.record("replaced @import " + module);
                edits.replace(
                        path,
                        code.get(at).start(),
                        end.end(),
                        StandIn.hasFramework(module) ? "#import <%s/%1$s.h>".formatted(module) : "");
            }
        });
    }

    /** Returns whether this is an error of a kind that a declaration, or a looser type, cures. */
    boolean mend(TranslationUnit.Diagnostic error) {
        Location line = new Location(error.place().path(), error.place().line());
        Tokens code = edits.code(error.place().path());
        ObjCUsage usage = new ObjCUsage(code, code.indexAt(error.place().offset()));
        boolean isCured = declare(error.message(), usage)
                || cured.contains(line)
                || loosen(error, usage)
                || (SYNTAX_ERROR.matcher(error.message()).lookingAt() && emptyMacro(usage));
        if (isCured) {
            cured.add(line);
        }
        return isCured;
    }

    /** The last resort. A declaration that opens or closes a class is left, and the file refused. */
    void removeDeclaration(TranslationUnit.Diagnostic error, Location location) {
        TranslationUnit.Place place = error.place();
        Tokens code = edits.code(place.path());
        int at = code.indexAt(place.offset());
        int start = IntStream.rangeClosed(code.statementStart(at), at)
                .filter(index -> code.startsLine(index) && code.get(index).start() <= place.offset())
                .filter(index -> startsMethod(code, index)
                        || code.get(index).is("@property", "@synthesize", "@dynamic", "typedef"))
                .max()
                .orElse(Math.max(code.statementStart(at), code.indexOfLine(place.line())));
        int end = code.find(at, ";");
        if (end == code.size()
                || code.slice(start, end).containsAny("{", "}", "@interface", "@implementation", "@protocol", "@end")) {
            return;
        }
        edits.blank(place.path(), code.get(start).start(), code.get(end).end());
        log.record("removed declarations that do not compile");
        if (!startsMethod(code, start)) {
            log.cut(place, location + " does not compile, and was left out (" + error.message() + ")");
        }
    }

    private static boolean startsMethod(Tokens code, int index) {
        return code.get(index).is("-", "+") && code.get(index + 1).is("(");
    }

    private boolean declare(String message, ObjCUsage usage) {
        Matcher quoted = QUOTED_NAME.matcher(message);
        String name = quoted.find() ? quoted.group(1) : "";
        Matcher needsPointer = NEEDS_POINTER.matcher(message);
        if (message.contains("superclass of")
                || message.startsWith("cannot define category for undefined class")
                || (message.startsWith("cannot find interface declaration") && usage.headsForeignCategory())) {
            log.declare(
                    "#import <objc/NSObject.h>\n@interface " + name + " : NSObject @end", "declared the class " + name);
        } else if (message.startsWith("cannot find protocol declaration")
                || (message.startsWith("no type or protocol named") && !usage.isTypeArgument())) {
            log.declare("@protocol " + name + " @end", "declared the protocol " + name);
        } else if (message.startsWith("no type or protocol named")) {
            log.assume(name, usage.isPointedTo() ? RepairLog.Kind.CLASS : RepairLog.Kind.OBJECT);
        } else if (message.startsWith("unknown type name") && !name.isEmpty()) {
            declareType(name, usage);
        } else if (usage.token().isWord()
                && (UNKNOWN_TYPE.matcher(message).lookingAt()
                        || (message.startsWith("type specifier missing") && usage.isParameter()))) {
            declareType(usage.token().text(), usage);
        } else if (needsPointer.find()) {
            String type = needsPointer.group(1);
            return log.kindOf(type) != null
                    && (log.assume(type, RepairLog.Kind.OBJECT) || log.kindOf(type) == RepairLog.Kind.OBJECT);
        } else if (message.contains("attribute must be of object type")) {
            return usage.rest().names().stream()
                    .anyMatch(type ->
                            log.kindOf(type) == RepairLog.Kind.VALUE && log.assume(type, RepairLog.Kind.OBJECT));
        } else if (message.contains("incomplete type 'struct ")
                || message.contains("incomplete element type 'struct ")) {
            return !usage.code().containsSequence("struct", name, "{") && log.assume(name, RepairLog.Kind.STRUCT);
        } else if (message.startsWith("cannot combine with previous 'type-name'")) {
            return usage.before().names().stream()
                    .anyMatch(macro -> ObjCUsage.looksLikeMacro(macro) && log.assume(macro, RepairLog.Kind.MACRO));
        } else if (message.startsWith("use of undeclared identifier")) {
            log.assume(name, RepairLog.Kind.CONSTANT);
        } else {
            return false;
        }
        return true;
    }

    private void declareType(String name, ObjCUsage usage) {
        RepairLog.Kind kind = usage.kindOfType(name);
        // A name that is used both with a star and without is no class.
        if (kind != RepairLog.Kind.CLASS && kind != RepairLog.Kind.MACRO) {
            log.forgetClass(name);
        }
        log.assume(name, kind);
    }

    /** Rewrites what does not bear on a size. */
    private boolean loosen(TranslationUnit.Diagnostic error, ObjCUsage usage) {
        String message = error.message();
        Tokens code = usage.code();
        int at = usage.at();
        if (message.startsWith("type arguments cannot be applied") || message.startsWith("angle brackets contain")) {
            int open = message.startsWith("type") ? code.find(at, "<") : code.findLast(at + 1, "<");
            return removeTypeArguments(error.place().path(), code, open);
        }
        if (message.contains("interface type '") || message.contains("interface type cannot be statically allocated")) {
            return IntStream.range(code.statementStart(at), code.find(at, ";"))
                    .filter(index -> new ObjCUsage(code, index).isUsedByValue())
                    .mapToObj(index -> code.get(index).text())
                    .anyMatch(name -> log.forgetClass(name) && log.assume(name, RepairLog.Kind.VALUE));
        }
        return message.startsWith("property implementation must") && removeProperty(error.place(), usage);
    }

    private boolean removeTypeArguments(String path, Tokens code, int open) {
        Token close = code.get(code.closing(open));
        if (!code.get(open).is("<") || close.equals(Token.NONE)) {
            return false;
        }
        // The second half of a >> may belong to the arguments of another type.
        Tokens list = code.between(code.get(open).start(), close.end());
        long excess = list.findAll(">").count()
                + 2 * list.findAll(">>").count()
                - list.findAll("<").count();
        log.record("removed type arguments");
        edits.blank(path, code.get(open).start(), close.end() - (int) excess);
        return true;
    }

    /** Takes an undeclared property out of its {@code @dynamic}, or out of the {@code @synthesize} that would give it an ivar. */
    private boolean removeProperty(TranslationUnit.Place place, ObjCUsage usage) {
        Tokens code = usage.code();
        int keyword = code.findLast(usage.at(), "@dynamic", "@synthesize", ";");
        int end = code.find(usage.at(), ";");
        String directive = code.get(keyword).text();
        String name = usage.token().text();
        if (!directive.startsWith("@") || !usage.token().isWord() || end == code.size()) {
            return false;
        }
        StringBuilder others = new StringBuilder();
        for (int from = keyword + 1, to; from < end; from = to + 1) {
            to = code.find(from, ",", ";");
            others.append(
                    code.get(from).is(name)
                            ? ""
                            : directive + " " + code.slice(from, to).text() + "; ");
        }
        log.record("removed " + directive + " " + name);
        if (directive.equals("@synthesize")) {
            log.cut(
                    place,
                    "it synthesizes " + name
                            + ", a property whose declaration was not found; declare it in a class extension, or give the SDK with --sysroot");
        }
        edits.rewrite(place.path(), code.get(keyword).start(), code.get(end).end(), others.toString());
        return true;
    }

    /** An unknown macro shows as a syntax error just before it, or somewhere after it in the same declaration. */
    private boolean emptyMacro(ObjCUsage usage) {
        Tokens code = usage.code();
        for (int at = usage.at(), start = code.statementStart(at); at >= start; at--) {
            String name = code.get(at).text();
            if (ObjCUsage.looksLikeMacro(name)
                    && !definedMacros.contains(name)
                    && !RESERVED_WORD.matcher(name).matches()) {
                log.assume(name, code.get(at + 1).is("(") ? RepairLog.Kind.FUNCTION_MACRO : RepairLog.Kind.MACRO);
                return true;
            }
        }
        return false;
    }
}
