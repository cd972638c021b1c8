package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static java.util.stream.Collectors.joining;

import dev.truesize.target.Os;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.StandIn;
import dev.truesize.toolchain.Toolchain;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes pasted Objective-C compile, without changing any layout. Each round mends what clang's errors point at: it
 * declares missing classes and protocols, and removes code that only runs. What could change a size is never mended.
 */
final class ObjCRepairs {
    private static final int MAX_ROUNDS = 16;
    private static final Pattern MODULE_IMPORT = Pattern.compile("@import[ \\t]+(\\w+)[\\w.]*[ \\t]*;");
    private static final Pattern QUOTED_NAME = Pattern.compile("'([^' ]+)'");
    private static final Pattern POINTER_TO_NAME =
            Pattern.compile("(\\w+)\\s*(?:<[^;{}]{0,400}>\\s*)?(?:const\\s*)?\\*");
    private static final Pattern CATEGORY_OF_NAME = Pattern.compile("\\w+\\s*(?:<[^>]*>\\s*)?\\(\\s*\\w");

    private static final Pattern DYNAMIC = Pattern.compile("@dynamic\\s([\\w\\s,]*);");
    private static final Pattern OPEN_PARAMETERS = Pattern.compile("\\(\\s*[\\^*][^();]*\\)\\s*\\([^();]*$");
    private static final Pattern UNKNOWN_PARAMETER =
            Pattern.compile("unknown type name|type specifier missing|a parameter list without types");
    private static final Pattern NAME = Pattern.compile("\\w+");

    private final Compilation original;
    private final Toolchain toolchain;
    private final SourceEdits edits = new SourceEdits();
    private final Set<String> prelude = new LinkedHashSet<>();
    private final Set<String> repairs = new LinkedHashSet<>();

    ObjCRepairs(Compilation compilation, Toolchain toolchain) {
        this.original = compilation.withUnit(compilation.unit().withFlags(toolchain.objCFlags(compilation), List.of()));
        this.toolchain = toolchain;
    }

    /**
     * The file as near to compiling as it could be brought.
     *
     * @param defaulted the classes that were given an empty implementation, and with it the default synthesis
     * @param repairs what was changed, in words
     */
    record Repaired(Compilation compilation, Set<String> defaulted, List<String> repairs) {}

    Repaired repair() {
        for (int round = 0; ; round++) {
            Parser parser = new Parser(compilation(), toolchain, List.of());
            parser.rehearse();
            try (TranslationUnit source = parser.parse()) {
                List<TranslationUnit.Diagnostic> errors = source.errors();
                if (errors.isEmpty()) {
                    return implementTheRest(new ObjCClassScan(source, original.target()));
                }
                if (round == MAX_ROUNDS || !mend(source, errors)) {
                    return new Repaired(compilation(), Set.of(), List.copyOf(repairs));
                }
            }
        }
    }

    private Repaired implementTheRest(ObjCClassScan classes) {
        List<String> missing = classes.unimplemented();
        if (!missing.isEmpty()) {
            edits.append(
                    original.unit().file().toString(),
                    missing.stream()
                            .map(name -> "@implementation " + name + " @end\n")
                            .collect(joining()));
            edits.apply();
        }
        missing.forEach(name -> repairs.add("gave " + name + " an empty @implementation"));
        return new Repaired(compilation(), Set.copyOf(missing), List.copyOf(repairs));
    }

    private Compilation compilation() {
        List<String> flags = new ArrayList<>(edits.flags(toolchain.workspace()));
        if (!prelude.isEmpty()) {
            flags.addAll(List.of(
                    "-include",
                    toolchain
                            .workspace()
                            .write(StandIn.PRELUDE, "#pragma clang system_header\n" + String.join("\n", prelude) + "\n")
                            .toString()));
        }
        return original.withUnit(original.unit().withFlags(List.of(), flags));
    }

    /** Returns whether anything changed. */
    private boolean mend(TranslationUnit source, List<TranslationUnit.Diagnostic> all) {
        List<TranslationUnit.Diagnostic> errors =
                all.stream().filter(error -> !error.place().path().isEmpty()).toList();
        errors.stream()
                .filter(error -> error.message().contains("'@import'"))
                .map(error -> error.place().path())
                .distinct()
                .forEach(this::replaceModuleImports);
        if (edits.apply()) {
            return true;
        }
        if (errors.stream().anyMatch(error -> error.message().contains("file not found"))) {
            return false;
        }
        if (source.root().children(CXCursor_ObjCInterfaceDecl()).stream()
                        .noneMatch(one -> one.name().equals("NSObject"))
                && importFrameworks()) {
            return true;
        }
        RunnableCode code = new RunnableCode(source, edits);
        int declared = prelude.size();
        for (TranslationUnit.Diagnostic error : errors) {
            if (code.removeBodyAt(error.place())) {
                repairs.add("emptied bodies that do not compile");
            } else if (!mendDeclaration(error) && code.removeDefinitionAt(error.place())) {
                repairs.add("removed functions or variables that do not compile");
            }
        }
        return edits.apply() || prelude.size() > declared;
    }

    private boolean importFrameworks() {
        boolean realSdk = original.headers().hasFrameworks();
        boolean isMac = original.target().os() == Os.MACOS;
        repairs.add("imported Foundation");
        return prelude.add("#import <Foundation/Foundation.h>\n" + (realSdk && isMac ? "" : "#import <UIKit/UIKit.h>\n")
                + (realSdk && !isMac ? "" : "#import <AppKit/AppKit.h>"));
    }

    private void replaceModuleImports(String path) {
        MODULE_IMPORT.matcher(edits.text(path)).results().forEach(found -> {
            String module = found.group(1);
            repairs.add("replaced @import " + module);
            boolean available = StandIn.hasFramework(module);
            edits.replace(path, found.start(), found.end(), available ? "#import <%s/%1$s.h>".formatted(module) : "");
        });
    }

    /** Returns whether this is an error of a kind that a declaration, or a looser type, cures. */
    private boolean mendDeclaration(TranslationUnit.Diagnostic error) {
        String message = error.message();
        String path = error.place().path();
        String text = edits.text(path);
        int at = Math.min(error.place().offset(), text.length());
        Matcher quoted = QUOTED_NAME.matcher(message);
        String name = quoted.find() ? quoted.group(1) : "";
        Matcher pointer = POINTER_TO_NAME.matcher(text).region(at, text.length());
        if (message.contains("superclass of")
                || (message.startsWith("cannot find interface declaration")
                        && CATEGORY_OF_NAME
                                .matcher(text)
                                .region(at, text.length())
                                .lookingAt())) {
            repairs.add("declared the class " + name);
            prelude.add("#import <objc/NSObject.h>\n@interface " + name + " : NSObject @end");
        } else if (message.startsWith("cannot find protocol declaration")
                || message.startsWith("no type or protocol named")) {
            repairs.add("declared the protocol " + name);
            prelude.add("@protocol " + name + " @end");
        } else if (message.startsWith("type arguments cannot be applied")) {
            repairs.add("removed type arguments");
            int open = text.indexOf('<', at);
            edits.blank(path, Math.max(open, at), closing(text, open, '<', '>') + 1);
        } else if ((message.startsWith("unknown type name")
                        || message.startsWith("no template named")
                        || message.equals("expected a type"))
                && pointer.lookingAt()) {
            repairs.add("declared the class " + pointer.group(1));
            prelude.add("@class " + pointer.group(1) + ";");
        } else if (message.startsWith("property implementation must")) {
            return removeDynamic(path, at);
        } else if (isInMethodSignature(text, at)) {
            int open = text.lastIndexOf(
                    '(',
                    text.lastIndexOf(':', at) > text.lastIndexOf('\n', at)
                            ? text.indexOf('(', text.lastIndexOf(':', at))
                            : text.indexOf('(', text.lastIndexOf('\n', at)));
            int close = closing(text, open, '(', ')');
            if (close < at) {
                return false;
            }
            repairs.add("put id for unknown types in methods");
            edits.rewrite(path, open + 1, close, "id");
        } else {
            return UNKNOWN_PARAMETER.matcher(message).lookingAt() && declareParameterType(text, at);
        }
        return true;
    }

    /** A block or a function pointer can take an incomplete type, and an ivar of that type is still an error. */
    private boolean declareParameterType(String text, int at) {
        Matcher name = NAME.matcher(text).region(at, text.length());
        if (!name.lookingAt()
                || !OPEN_PARAMETERS
                        .matcher(text)
                        .region(text.lastIndexOf(';', at) + 1, at)
                        .find()) {
            return false;
        }
        repairs.add("declared the type " + name.group());
        prelude.add("typedef struct %s %1$s;".formatted(name.group()));
        return true;
    }

    /** Takes an undeclared property out of its {@code @dynamic}. A {@code @synthesize} makes an ivar, and stays an error. */
    private boolean removeDynamic(String path, int at) {
        String text = edits.text(path);
        Matcher statement = DYNAMIC.matcher(text).region(Math.max(0, text.lastIndexOf('@', at)), text.length());
        Matcher name = NAME.matcher(text).region(at, text.length());
        if (!statement.lookingAt() || !name.lookingAt()) {
            return false;
        }
        String others = NAME.matcher(statement.group(1))
                .results()
                .map(MatchResult::group)
                .filter(other -> !other.equals(name.group()))
                .map(other -> "@dynamic " + other + ";")
                .collect(joining(" "));
        repairs.add("removed @dynamic " + name.group());
        edits.rewrite(path, statement.start(), statement.end(), others);
        return true;
    }

    /** A method starts with a sign at the start of a line, and its signature holds no semicolon or brace. */
    private static boolean isInMethodSignature(String text, int at) {
        int start = at;
        while (start > 0 && ";{}".indexOf(text.charAt(start - 1)) < 0) {
            start--;
        }
        return Pattern.compile("(?m)^[ \\t]*[-+][ \\t]*\\(")
                .matcher(text)
                .region(start, at)
                .find();
    }

    /** The bracket that closes the one at {@code open}; -1 if there is none. */
    private static int closing(String text, int open, char opener, char closer) {
        for (int at = open, depth = 0; open >= 0 && at < text.length(); at++) {
            depth += text.charAt(at) == opener ? 1 : text.charAt(at) == closer ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        return -1;
    }
}
