package dev.truesize.read.source.guess;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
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
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.token.SourceText;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.StandIn;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which types of a parse rest on something that was made up, or that is not known without the real headers. */
public final class Guesses {

    private static final Pattern MACRO_NAME = Pattern.compile("[A-Z_][A-Z0-9_]{2,}|__\\w+");

    private final Source source;
    private final RepairLog log;
    private final Parser parser;
    private final TranslationUnit parsed;
    private final Predicate<String> isUsers;
    private final Function<Cursor, Optional<String>> inBuild;
    private final boolean hasAnyCause;
    private final Map<Long, List<String>> known = new HashMap<>();
    private @Nullable MacroDoubts macros;

    /** {@code inBuild} says how the real compiler or its headers may lay a type out otherwise. */
    public Guesses(
            Source source,
            RepairLog log,
            Parser parser,
            TranslationUnit parsed,
            OwnFiles own,
            Function<Cursor, Optional<String>> inBuild) {
        this.inBuild = inBuild;
        this.source = source;
        this.log = log;
        this.parser = parser;
        this.parsed = parsed;
        this.isUsers = parser.usersFiles(own);
        this.hasAnyCause = parser.compilation().usesStandIn()
                || !source.doubtfulHeaders().isEmpty()
                || !log.prelude().isEmpty()
                || !log.missingHeaders().isEmpty()
                || !log.cuts().isEmpty();
    }

    /** The guesses behind a record, a typedef or an enum. */
    public Caveats about(Cursor type) {
        return Caveats.NONE
                .withGuesses(source.guesses())
                .withGuesses(inBuild.apply(type).stream().toList())
                .withGuesses(hasAnyCause ? ofDeclaration(type) : List.of());
    }

    /** The guesses behind an enum, and behind the values of its enumerators. */
    public Caveats aboutEnumerators(Cursor enumeration) {
        return about(enumeration).withGuesses(hasAnyCause ? ofLines(enumeration, true) : List.of());
    }

    /** Whether a type's spelling holds a made-up type by value, as a callback's parameters may. */
    public boolean namesMadeUpType(ClangType type) {
        return hasAnyCause && unknownSizesIn(type).findAny().isPresent();
    }

    /** False if nothing was missing or made up, so that no declaration needs a look. */
    public boolean hasAnyCause() {
        return hasAnyCause;
    }

    public List<String> ofType(ClangType type) {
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
                : Stream.concat(ofType(canonical).stream(), unknownSizesIn(type))
                        .toList();
    }

    /** The bound of an array and the width of a bit-field depend on whatever they name. */
    public List<String> ofMember(Cursor member) {
        List<String> guesses =
                new ArrayList<>(ofType(member.is(CXCursor_TypedefDecl()) ? member.typedefTarget() : member.type()));
        if (member.type().canonical().is(CXType_Record())
                && member.type().spelling().contains("<")) {
            unknownSizesIn(member.type()).forEach(guesses::add);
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

    /** The made-up types that a type's name holds, as a template's arguments or in {@code typeof}, and does not just point to. */
    private Stream<String> unknownSizesIn(ClangType type) {
        Tokens name = parsed.lexer().code(type.spelling());
        return IntStream.range(0, name.size())
                .filter(at -> log.kindOf(name.get(at).text()) == RepairLog.Kind.VALUE
                        && !name.get(at + 1).is("*", "&", "&&"))
                .mapToObj(at -> unknownSize(name.get(at).text()));
    }

    private List<String> ofDeclaration(Cursor type) {
        if (known.putIfAbsent(type.identity(), List.of()) == null) {
            List<String> guesses = new ArrayList<>(ofHeader(type));
            RepairLog.Kind invented = type.location().file().endsWith(StandIn.PRELUDE) ? log.kindOf(type.name()) : null;
            if (invented == RepairLog.Kind.VALUE || invented == RepairLog.Kind.STRUCT) {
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
        if (!isUsers.test(path)) {
            return path.endsWith(StandIn.PRELUDE) && declaration.is(CXCursor_EnumDecl())
                    ? declaration.children().stream()
                            .map(constant -> dependsOn(constant.name()))
                            .toList()
                    : List.of();
        }
        SourceText file = parsed.text(path);
        TranslationUnit.Place start = declaration.start();
        TranslationUnit.Place end = declaration.end();
        Stream<String> inConditions = file.conditionals().stream()
                .filter(conditional -> conditional.holds(start.offset())
                        ? declaresTwice(file.code().between(conditional.start(), conditional.end()), declaration.name())
                        : withInside && start.offset() < conditional.start() && conditional.start() < end.offset())
                .flatMap(conditional -> macros().unknownIn(conditional).stream());
        // An annotation may follow a typedef's name, but anything that follows a record could pack it.
        List<String> names = withInside
                ? file.code().onLines(start.line(), end.line()).names()
                : namesOutsideBraces(
                        file.code().between(start.offset(), declaration.place().offset()));
        return Stream.concat(
                        Stream.concat(inConditions, macros().unknownBehind(names).stream())
                                .map(Guesses::dependsOn),
                        withInside ? cuts(path, start.line(), end.line()).stream() : Stream.empty())
                .toList();
    }

    private static boolean declaresTwice(Tokens code, String name) {
        return code.findAll(name)
                        .filter(at -> code.get(at + 1).is(";", "{", "[", "="))
                        .count()
                > 1;
    }

    private static List<String> namesOutsideBraces(Tokens code) {
        int open = code.find(0, "{");
        return Stream.of(code.slice(0, open), code.slice(code.closing(open), code.size()))
                .flatMap(part -> part.names().stream())
                .toList();
    }

    /** An unknown macro after the closing brace, which could pack the type, compiles as the name of a variable. */
    private Optional<String> macroAfter(Cursor type) {
        String path = type.place().path();
        if (!isUsers.test(path)) {
            return Optional.empty();
        }
        Tokens code = parsed.text(path).code();
        int start = code.indexAt(type.start().offset());
        int after = code.indexAt(type.end().offset());
        return MACRO_NAME.matcher(code.get(after).text()).matches()
                        && code.get(after + 1).is(";", "(")
                        && !code.slice(code.statementStart(start), start).containsAny("typedef")
                ? macros().unknownWhetherDefined(code.get(after).text())
                : Optional.empty();
    }

    public List<String> ofHeader(Cursor declaration) {
        String path = declaration.place().path();
        return source.doubtfulHeaders().isEmpty() || path.isEmpty()
                ? List.of()
                : Stream.ofNullable(source.doubtfulHeaders().get(UserFiles.realPath(Path.of(path))))
                        .toList();
    }

    /** Why each declaration that was removed from these lines may matter. */
    public List<String> cuts(String path, int firstLine, int lastLine) {
        return log.cuts().stream()
                .filter(cut -> cut.path().equals(path) && firstLine <= cut.line() && cut.line() <= lastLine)
                .map(RepairLog.Cut::reason)
                .toList();
    }

    public MacroDoubts macros() {
        if (macros == null) {
            macros = new MacroDoubts(
                    parsed.files().stream().filter(isUsers).map(parsed::text).toList(), parsed.files(), parser, log);
        }
        return macros;
    }

    private static String unknownSize(String type) {
        return "the size of " + type
                + " is unknown, and was taken as that of a long; give its header with -I or --sysroot";
    }

    public static String dependsOn(String unknown) {
        return "it depends on " + unknown + ", which is not known here; give the SDK with --sysroot"
                + (unknown.matches("\\w+") ? ", or define it with -D" : "");
    }
}
