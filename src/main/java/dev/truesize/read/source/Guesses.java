package dev.truesize.read.source;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCPropertyDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCSynthesizeDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypedefDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Atomic;
import static dev.truesize.jextract.libclang.Index_h.CXType_ConstantArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_Elaborated;
import static dev.truesize.jextract.libclang.Index_h.CXType_Enum;
import static dev.truesize.jextract.libclang.Index_h.CXType_IncompleteArray;
import static dev.truesize.jextract.libclang.Index_h.CXType_ObjCObjectPointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_Typedef;

import dev.truesize.input.Source;
import dev.truesize.model.Caveats;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.StandIn;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which types of a parse rest on something that was made up, or that is not known without the real headers. */
final class Guesses {
    private static final Pattern PRIVATE_HEADER = Pattern.compile("(?i)private|internal|protected|extension");

    private static final Pattern MACRO_AS_VARIABLE = Pattern.compile("\\s*+([A-Z_][A-Z0-9_]{2,}+|__\\w++)\\s*+[;(]");

    private final Source source;
    private final Inventions inventions;
    private final Parser parser;
    private final TranslationUnit parsed;
    private final OwnFiles own;
    private final boolean hasAnyCause;
    private final Map<String, Directives> files = new HashMap<>();
    private final Map<String, String> codes = new HashMap<>();
    private final Map<Long, List<String>> known = new HashMap<>();
    private @Nullable MacroDoubts macros;

    Guesses(Source source, Inventions inventions, Parser parser, TranslationUnit parsed, OwnFiles own) {
        this.source = source;
        this.inventions = inventions;
        this.parser = parser;
        this.parsed = parsed;
        this.own = own;
        this.hasAnyCause = parser.compilation().usesStandIn()
                || !source.doubtfulHeaders().isEmpty()
                || !inventions.prelude().isEmpty()
                || !inventions.missingHeaders().isEmpty()
                || !inventions.cuts().isEmpty();
    }

    /** Of a record, a typedef or an enum. */
    Caveats about(Cursor type) {
        return Caveats.NONE.withGuesses(source.guesses()).withGuesses(hasAnyCause ? ofDeclaration(type) : List.of());
    }

    /** {@code isImplemented} is false for a class whose real implementation is not in this parse. */
    Caveats about(ObjCClassScan.Parts parts, boolean isImplemented) {
        List<String> guesses = new ArrayList<>(source.guesses());
        // Under GNU's runtime every ivar is in the interface.
        if (!isImplemented && !parser.compilation().usesGnuRuntime() && !isPasted(parts)) {
            guesses.add(
                    "its @implementation was not read, and may add ivars; name the file that has it, or make that file compile");
        }
        if (hasAnyCause) {
            guesses.addAll(ofIvars(parts));
            guesses.addAll(ofText(parts));
            inventions.missingHeaders().stream()
                    .filter(header -> mayExtend(header, parts.name))
                    .forEach(header ->
                            guesses.add(header + " was not found, and may extend it; add its folder with -I"));
        }
        return Caveats.NONE.withGuesses(guesses);
    }

    /** Whether the user gave a declaration as the whole of a class. */
    private boolean isPasted(ObjCClassScan.Parts parts) {
        Path file = source.unit().file();
        String stem = String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
        return !source.wasFound()
                && parts.isInNamedFile()
                && !(Language.isHeader(file)
                        && Stream.of(".m", ".mm").anyMatch(end -> Files.exists(file.resolveSibling(stem + end))));
    }

    private static boolean mayExtend(String header, String className) {
        return !header.contains("/")
                && !header.endsWith("-Swift.h")
                && (header.matches(Pattern.quote(className) + "[+_.].*")
                        || PRIVATE_HEADER.matcher(header).find());
    }

    private List<String> ofIvars(ObjCClassScan.Parts parts) {
        List<String> guesses = new ArrayList<>();
        boolean synthesizes = false;
        for (Cursor block : parts.blocks()) {
            guesses.addAll(ofHeader(block));
            for (Cursor member : block.children()) {
                if (member.is(CXCursor_ObjCIvarDecl())) {
                    guesses.addAll(ofMember(member));
                } else if (member.is(CXCursor_ObjCSynthesizeDecl())) {
                    synthesizes = true;
                    guesses.addAll(ofType(ObjCContentsReader.backing(member).type()));
                    macros().unknownBehind(CText.names(member.referenced().sourceBeforeName()))
                            .map(Guesses::dependsOn)
                            .ifPresent(guesses::add);
                }
            }
        }
        for (ObjCClassScan.Parts ancestor = parts.superclass;
                synthesizes && ancestor != null;
                ancestor = ancestor.superclass) {
            if (ancestor.inStandIn && ancestor.superclass != null) {
                guesses.add(
                        "the real " + ancestor.name
                                + " may have some of its properties, which then get no ivar; give its headers with --sysroot or -I");
                break;
            }
        }
        return guesses;
    }

    private List<String> ofText(ObjCClassScan.Parts parts) {
        Set<String> accessors = new HashSet<>();
        for (Cursor block : parts.blocks()) {
            block.children(CXCursor_ObjCPropertyDecl())
                    .forEach(property -> accessors.add(property.name().toLowerCase(Locale.ROOT)));
        }
        Predicate<String> isAccessor = selector -> Stream.of("", "^(set|is|get|has)")
                .anyMatch(prefix ->
                        accessors.contains(selector.replaceFirst(prefix, "").toLowerCase(Locale.ROOT)));
        List<String> guesses = new ArrayList<>();
        for (String path : parts.blocks().stream()
                .map(block -> block.place().path())
                .distinct()
                .toList()) {
            Directives file = directives(path);
            List<ObjCClassText> blocks = ObjCClassText.in(file, parts.name, isAccessor);
            for (ObjCClassText block : blocks) {
                Stream.concat(
                                file.conditionals().stream()
                                        .filter(conditional -> block.dependsOn(conditional, blocks))
                                        .flatMap(conditional -> macros().unknownIn(conditional.conditions()).stream()),
                                macros().unknownBehind(block.storageNames()).stream())
                        .map(Guesses::dependsOn)
                        .forEach(guesses::add);
                guesses.addAll(cuts(path, block::holds));
            }
        }
        return guesses;
    }

    private List<String> ofType(ClangType type) {
        if (type.is(CXType_Elaborated())) {
            return ofType(type.named());
        }
        if (type.is(CXType_ConstantArray()) || type.is(CXType_IncompleteArray())) {
            return ofType(type.element());
        }
        if (type.is(CXType_Atomic())) {
            return ofType(type.atomicValue());
        }
        if (type.is(CXType_Typedef()) || type.is(CXType_Record()) || type.is(CXType_Enum())) {
            return ofDeclaration(type.declaration());
        }
        // Sugar such as typeof can hide a type that was made up, and those are all long.
        ClangType canonical = type.canonical();
        return canonical.identity() == type.identity()
                        || canonical.is(CXType_Pointer())
                        || canonical.is(CXType_ObjCObjectPointer())
                ? List.of()
                : Stream.concat(
                                ofType(canonical).stream(),
                                CText.names(type.spelling()).stream()
                                        .filter(name -> inventions.kindOf(name) == Inventions.Kind.VALUE)
                                        .map(Guesses::unknownSize))
                        .toList();
    }

    /** The bound of an array and the width of a bit-field depend on whatever they name. */
    private List<String> ofMember(Cursor member) {
        List<String> guesses =
                new ArrayList<>(ofType(member.is(CXCursor_TypedefDecl()) ? member.typedefTarget() : member.type()));
        if (member.type().canonical().is(CXType_Record())
                && member.type().spelling().contains("<")) {
            CText.names(member.type().spelling().replaceAll("[\\w:]+ ?[*&]", "")).stream()
                    .filter(name -> inventions.kindOf(name) == Inventions.Kind.VALUE)
                    .forEach(name -> guesses.add(unknownSize(name)));
        }
        if (member.type().canonical().is(CXType_ConstantArray())
                || member.bitWidth().isPresent()) {
            for (Cursor reference : member.descendants(CXCursor_DeclRefExpr(), CXCursor_TypeRef())) {
                Cursor named = reference.referenced();
                guesses.addAll(
                        named.is(CXCursor_EnumConstantDecl())
                                ? ofLines(named.parent(), true)
                                : named.is(CXCursor_VarDecl())
                                        ? ofLines(named, true)
                                        : member.type().spelling().contains("*") ? List.of() : ofType(named.type()));
            }
        }
        return guesses;
    }

    private List<String> ofDeclaration(Cursor type) {
        if (known.putIfAbsent(type.identity(), List.of()) == null) {
            List<String> guesses = new ArrayList<>(ofHeader(type));
            Inventions.Kind invented =
                    type.location().file().endsWith(StandIn.PRELUDE) ? inventions.kindOf(type.name()) : null;
            if (invented == Inventions.Kind.VALUE || invented == Inventions.Kind.STRUCT) {
                guesses.add(unknownSize(type.type().spelling()));
            } else if (type.isRecord()) {
                type.type().fields().forEach(field -> guesses.addAll(ofMember(field)));
                guesses.addAll(ofLines(type, true));
                macroAfter(type).map(Guesses::dependsOn).ifPresent(guesses::add);
            } else if (type.isClassTemplate()) {
                type.children(CXCursor_FieldDecl()).forEach(field -> guesses.addAll(ofMember(field)));
                guesses.addAll(ofLines(type, true));
            } else if (type.is(CXCursor_EnumDecl())) {
                guesses.addAll(ofType(type.enumStorage()));
                macroAfter(type).map(Guesses::dependsOn).ifPresent(guesses::add);
            } else {
                guesses.addAll(ofMember(type));
                guesses.addAll(ofLines(type, false));
            }
            known.put(type.identity(), guesses.stream().distinct().toList());
        }
        return known.getOrDefault(type.identity(), List.of());
    }

    /** What is unknown in the text of a declaration, or chooses between it and another of its name. */
    private List<String> ofLines(Cursor declaration, boolean withInside) {
        String path = declaration.place().path();
        if (path.isEmpty() || !isUsers(path)) {
            return path.endsWith(StandIn.PRELUDE) && declaration.is(CXCursor_EnumDecl())
                    ? declaration.children().stream()
                            .map(constant -> dependsOn(constant.name()))
                            .toList()
                    : List.of();
        }
        Directives file = directives(path);
        int first = declaration.start().line();
        int last = declaration.end().line();
        String name = declaration.name();
        Pattern declares = Pattern.compile("\\b" + Pattern.quote(name) + "\\s*[;{\\[=]");
        Stream<String> unknown = file.conditionals().stream()
                .filter(conditional -> conditional.holds(first)
                        ? declares.matcher(file.lines(conditional.firstLine(), conditional.lastLine()))
                                        .results()
                                        .count()
                                > 1
                        : withInside && first < conditional.firstLine() && conditional.firstLine() < last)
                .flatMap(conditional -> macros().unknownIn(conditional.conditions()).stream());
        // An annotation may follow a typedef's name, but anything that follows a record could pack it.
        String text = withInside
                ? file.lines(first, last)
                : CText.withoutComments(declaration.sourceBeforeName()).replaceAll("(?s)\\{.*}", "");
        return Stream.concat(
                        Stream.concat(unknown, macros().unknownBehind(CText.names(text)).stream())
                                .map(Guesses::dependsOn),
                        cuts(path, line -> withInside && first <= line && line <= last).stream())
                .toList();
    }

    /** An unknown macro after the closing brace, which could pack the type, compiles as the name of a variable. */
    private Optional<String> macroAfter(Cursor type) {
        String path = type.place().path();
        if (path.isEmpty() || !isUsers(path)) {
            return Optional.empty();
        }
        String code =
                codes.computeIfAbsent(path, _ -> CText.withoutDirectives(CText.withoutComments(parsed.bytes(path))));
        int start = Math.min(type.start().offset(), code.length());
        Matcher name =
                MACRO_AS_VARIABLE.matcher(code).region(Math.min(type.end().offset(), code.length()), code.length());
        return name.lookingAt()
                        && !code.substring(CText.statementStart(code, start), start)
                                .contains("typedef")
                ? macros().unknownIn("defined " + name.group(1))
                : Optional.empty();
    }

    private List<String> ofHeader(Cursor declaration) {
        String path = declaration.place().path();
        return source.doubtfulHeaders().isEmpty() || path.isEmpty()
                ? List.of()
                : Stream.ofNullable(source.doubtfulHeaders().get(UserFiles.realPath(Path.of(path))))
                        .toList();
    }

    private List<String> cuts(String path, IntPredicate lines) {
        return inventions.cuts().stream()
                .filter(cut -> cut.path().equals(path) && lines.test(cut.line()))
                .map(Inventions.Cut::reason)
                .toList();
    }

    private boolean isUsers(String path) {
        return own.hold(path)
                || (!path.startsWith(parser.compilation().headers().origin())
                        && !path.startsWith(
                                parser.toolchain().clang().resourceFolder().toString())
                        && !path.startsWith("/usr/")
                        && !source.unit().displayName(path).startsWith(StandIn.DISPLAY_PREFIX));
    }

    private Directives directives(String path) {
        return files.computeIfAbsent(path, _ -> Directives.of(parsed.text(path)));
    }

    private MacroDoubts macros() {
        if (macros == null) {
            macros = new MacroDoubts(
                    parsed.files().stream()
                            .filter(this::isUsers)
                            .map(this::directives)
                            .toList(),
                    parsed.files(),
                    parser,
                    inventions);
        }
        return macros;
    }

    private static String unknownSize(String type) {
        return "the size of " + type
                + " is unknown, and was taken as that of a long; give its header with -I or --sysroot";
    }

    private static String dependsOn(String unknown) {
        return "it depends on " + unknown + ", which is not known here; give the SDK with --sysroot"
                + (unknown.matches("\\w+") ? ", or define it with -D" : "");
    }
}
