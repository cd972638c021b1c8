package dev.truesize.read.source;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;

import dev.truesize.input.Purpose;
import dev.truesize.input.Source;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Unread;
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
import dev.truesize.toolchain.Resources;
import dev.truesize.toolchain.process.UserFiles;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the types that a GCC build may see otherwise, as they depend on a macro that the compiler defines. The file is parsed
 * again with GCC's macros, in the user's files alone: the system's headers would use extensions that clang lacks.
 */
final class GccBranches {
    /** The build's version is unknown, as no program that a database names is run. This one passes every threshold. */
    private static final int NEWEST = 99;

    /** clang claims this version of GCC. */
    private static final int CLAIMED = 4;

    /** The macros that differ, as GCC defines them. */
    private static final String MACROS = "flags/gcc-macros.h";

    /** Replaces the first letter of those macros, which moves no column. */
    private static final String RENAMED = "Z";

    private final Predicate<String> isUsers;
    private final String remedy;
    private final Set<String> macros = new HashSet<>();
    private final Set<Integer> versions = new TreeSet<>();
    private final Map<String, String> doubts = new HashMap<>();
    private final List<Unread.Type> missed = new ArrayList<>();

    /** What one parse has under one name. A size is negative if the type has none, as a template has not. */
    private record Seen(Location location, long size, List<Object> facts, boolean isOwnRecord) {}

    /** Finds nothing unless {@code source} is built with GCC, or may be and is to be rewritten. */
    GccBranches(Source source, Purpose purpose, Parser parser, TranslationUnit parsed, OwnFiles own) {
        this.isUsers = parser.usersFiles(own);
        boolean isGcc = source.compiler() == Compiler.Family.GCC;
        this.remedy = isGcc ? "name the built program to see GCC's layout" : "say with --compiler which builds it";
        if (!(isGcc || (source.mayBeGcc() && purpose == Purpose.REORDERING))
                || parser.compilation().unit().language().isObjC()) {
            return;
        }
        String gccsMacros = Resources.text(MACROS);
        SourceText definitions = parsed.lexer().lexBytes(gccsMacros);
        definitions.directives().stream()
                .filter(directive -> directive.is("define", "undef"))
                .map(directive -> directive.operands().get(0).text())
                .filter(macro -> !isSetByFlag(macro, parser.compilation().unit().flags()))
                .forEach(macros::add);
        Map<Path, String> renamed = new HashMap<>();
        for (String path : parsed.files().stream().filter(isUsers).toList()) {
            String bytes = parsed.bytes(path);
            if (macros.stream().anyMatch(bytes::contains)) {
                renamed.put(UserFiles.realPath(Path.of(path)), rename(bytes, parsed.text(path)));
            }
        }
        if (renamed.isEmpty()) {
            return;
        }
        SourceEdits edits = new SourceEdits(renamed, parsed.lexer());
        edits.coverLinks(parsed);
        Workspace workspace = parser.toolchain().workspace();
        Path header = workspace.write("gcc-macros.h", rename(gccsMacros, definitions));
        Parser asGcc = parser.withFlags(edits.flags(workspace)).withFlags(List.of("-imacros", header.toString()));
        Map<String, Seen> underClang = survey(parsed, own);
        versions.add(NEWEST);
        for (int version : versions) {
            try (TranslationUnit again =
                    asGcc.withFlags(List.of("-DTRUESIZE_GCC=" + version)).parse(0)) {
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

    private static boolean isSetByFlag(String macro, List<String> flags) {
        return flags.stream().anyMatch(flag -> flag.equals("-D" + macro) || flag.startsWith("-D" + macro + "="));
    }

    private String rename(String bytes, SourceText file) {
        StringBuilder text = new StringBuilder(bytes);
        for (Tokens tokens : Stream.concat(
                        Stream.of(file.code()), file.directives().stream().map(Directive::tokens))
                .toList()) {
            tokens.stream()
                    .filter(token -> macros.contains(token.text()))
                    .forEach(token -> text.replace(
                            token.end() - token.text().length(),
                            token.end() - token.text().length() + 1,
                            RENAMED));
            tokens.findAll("__GNUC__")
                    .forEach(at -> noteUpperBound(
                            tokens.get(at + 1), tokens.get(at + 2).text()));
        }
        return text.toString();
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
                        "it depends on a macro that GCC defines otherwise, and was read in clang's branch"
                                + (gccs == null || gccs.size() < 0
                                        ? ""
                                        : ". GCC's may give it " + Words.count(gccs.size(), "byte"))
                                + "; " + remedy);
            }
        });
        underGcc.forEach((name, gccs) -> {
            if (gccs.isOwnRecord() && !underClang.containsKey(name)) {
                missed.add(new Unread.Type(List.of(name), gccs.location(), "it is defined only in a branch for GCC"));
            }
        });
    }
}
