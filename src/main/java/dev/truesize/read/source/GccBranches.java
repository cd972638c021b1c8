package dev.truesize.read.source;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;

import dev.truesize.input.Source;
import dev.truesize.model.Location;
import dev.truesize.model.Unread;
import dev.truesize.read.source.attribute.AttributeReader;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.repair.SourceEdits;
import dev.truesize.read.source.type.FigureReader;
import dev.truesize.report.Words;
import dev.truesize.target.Compiler;
import dev.truesize.target.Shape;
import dev.truesize.token.Directive;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the types that a GCC build may see otherwise, as an {@code #if} asks which compiler this is. The file is parsed
 * again with GCC's macros, in the user's files alone: the system's headers would use extensions that clang lacks.
 */
final class GccBranches {
    /** The build's version is unknown, as no program that a database names is run. This one passes every threshold. */
    private static final int NEWEST = 99;

    /** clang claims this version of GCC. */
    private static final int CLAIMED = 4;

    private static final Set<String> IDENTITY_MACROS = Set.of(
            "__GNUC__",
            "__GNUG__",
            "__GNUC_MINOR__",
            "__GNUC_PATCHLEVEL__",
            "__GNUC_PREREQ",
            "__GNUC_PREREQ__",
            "__clang__",
            "__clang_major__",
            "__clang_minor__",
            "__clang_patchlevel__",
            "__clang_version__",
            "__llvm__",
            "__apple_build_version__",
            "__has_feature",
            "__has_extension",
            "__has_warning",
            "__is_identifier");

    /** Replaces the first letter of those macros, which moves no column. */
    private static final String RENAMED = "Z";

    private final Parser parser;
    private final Predicate<String> isUsers;
    private final Set<Integer> versions = new TreeSet<>();
    private final Map<String, String> doubts = new HashMap<>();
    private final List<Unread.Type> missed = new ArrayList<>();

    /** What one parse has under one name. A size is negative if the type has none, as a template has not. */
    private record Seen(Location location, long size, List<Object> facts, boolean isOwnRecord) {}

    /** Finds nothing unless {@code source} is built with GCC. */
    GccBranches(Source source, Parser parser, TranslationUnit parsed, OwnFiles own) {
        this.parser = parser;
        Map<String, Boolean> known = new HashMap<>();
        this.isUsers = path ->
                !path.isEmpty() && known.computeIfAbsent(path, _ -> own.hold(path) || !parser.isSystemFile(path));
        if (source.compiler() != Compiler.Family.GCC
                || parser.compilation().unit().language().isObjC()) {
            return;
        }
        Map<Path, String> renamed = new HashMap<>();
        parsed.files().stream()
                .filter(isUsers)
                .forEach(path ->
                        rename(parsed, path).ifPresent(text -> renamed.put(UserFiles.realPath(Path.of(path)), text)));
        if (renamed.isEmpty()) {
            return;
        }
        SourceEdits edits = new SourceEdits(renamed, parsed.lexer());
        edits.coverLinks(parsed);
        List<String> overlay = edits.flags(parser.toolchain().workspace());
        Map<String, Seen> underClang = survey(parsed, own);
        versions.add(NEWEST);
        for (int version : versions) {
            try (TranslationUnit again =
                    parser.withFlags(overlay).withFlags(identity(version)).parse(0)) {
                compare(underClang, survey(again, own));
            }
        }
    }

    /** Why a type's figures may not be the build's. */
    Optional<String> doubtAbout(Cursor type) {
        return doubts.isEmpty() ? Optional.empty() : Optional.ofNullable(doubts.get(nameOf(type)));
    }

    /** The user's records that only GCC's branches define. */
    List<Unread.Type> missed() {
        return missed;
    }

    private Optional<String> rename(TranslationUnit parsed, String path) {
        StringBuilder text = new StringBuilder(parsed.bytes(path));
        if (IDENTITY_MACROS.stream().noneMatch(parsed.bytes(path)::contains)) {
            return Optional.empty();
        }
        SourceText file = parsed.text(path);
        for (Tokens tokens : Stream.concat(
                        Stream.of(file.code()), file.directives().stream().map(Directive::tokens))
                .toList()) {
            tokens.stream()
                    .filter(token -> IDENTITY_MACROS.contains(token.text()))
                    .forEach(token -> text.replace(
                            token.end() - token.text().length(),
                            token.end() - token.text().length() + 1,
                            RENAMED));
            tokens.findAll("__GNUC__")
                    .forEach(at -> noteUpperBound(
                            tokens.get(at + 1), tokens.get(at + 2).text()));
        }
        return Optional.of(text.toString());
    }

    /** A branch for versions up to some bound is taken neither under clang nor under the newest. */
    private void noteUpperBound(Token operator, String operand) {
        if (operator.is("==", "!=", "<", "<=") && operand.matches("\\d{1,2}")) {
            int version = Integer.parseInt(operand) - (operator.is("<") ? 1 : 0);
            if (version > CLAIMED) {
                versions.add(version);
            }
        }
    }

    private List<String> identity(int version) {
        return Stream.of(
                        "_GNUC__=" + version,
                        "_GNUC_MINOR__=1",
                        "_GNUC_PATCHLEVEL__=0",
                        "_GNUC_PREREQ(major,minor)=((major) <= " + version + ")",
                        "_GNUC_PREREQ__(major,minor)=((major) <= " + version + ")",
                        "_GNUG__=" + version)
                .filter(macro -> parser.compilation().unit().language().isCpp() || !macro.startsWith("_GNUG"))
                .map(macro -> "-D" + RENAMED + macro)
                .toList();
    }

    private Map<String, Seen> survey(TranslationUnit parsed, OwnFiles own) {
        FigureReader figures = new FigureReader();
        List<Cursor> users = parsed.topLevel().stream()
                .filter(one -> isUsers.test(one.place().path()))
                .toList();
        Map<String, Seen> types = new LinkedHashMap<>();
        for (Cursor type : Stream.concat(
                        Scopes.recordDefinitions(users, _ -> true).stream(),
                        users.stream().filter(one -> Scopes.isTypedef(one) || one.is(CXCursor_EnumDecl())))
                .toList()) {
            boolean hasSize = !type.isInTemplate() && !type.isInvalid();
            Shape shape = hasSize ? figures.shapeOf(type.type()) : new Shape(-1, -1);
            List<Object> facts = new ArrayList<>(List.of(shape, type.isUnderPragma(), AttributeReader.isPacked(type)));
            for (Cursor member : type.children(CXCursor_FieldDecl())) {
                facts.add(List.of(member.name(), member.type().canonical().spelling(), member.bitWidth()));
            }
            if (hasSize && type.isRecord()) {
                facts.add(figures.offsetsOf(type.type().fields()));
            }
            types.merge(
                    nameOf(type),
                    new Seen(
                            type.location(),
                            shape.size(),
                            facts,
                            type.isRecord() && !type.isNameless() && own.declare(type)),
                    (first, next) -> new Seen(
                            first.location(), first.size(), List.of(first.facts(), next.facts()), first.isOwnRecord()));
        }
        return types;
    }

    private static String nameOf(Cursor type) {
        return type.isClassTemplate()
                ? type.name() + "<>"
                : Scopes.isTypedef(type)
                        ? "typedef " + type.name()
                        : type.type().spelling();
    }

    private void compare(Map<String, Seen> underClang, Map<String, Seen> underGcc) {
        underClang.forEach((name, clangs) -> {
            Seen gccs = underGcc.get(name);
            if (gccs == null || !gccs.facts().equals(clangs.facts())) {
                doubts.putIfAbsent(
                        name,
                        "it depends on an #if that asks for the compiler, and was read in clang's branch"
                                + (gccs == null || gccs.size() < 0
                                        ? ""
                                        : ". GCC's may give it " + Words.count(gccs.size(), "byte"))
                                + "; name the built program to see GCC's layout");
            }
        });
        underGcc.forEach((name, gccs) -> {
            if (gccs.isOwnRecord() && !underClang.containsKey(name)) {
                missed.add(new Unread.Type(List.of(name), gccs.location(), "it is defined only in a branch for GCC"));
            }
        });
    }
}
