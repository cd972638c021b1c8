package dev.truesize.read.source.use.unread;

import dev.truesize.input.OtherBuilds;
import dev.truesize.model.Location;
import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.Reflection;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.token.Conditional;
import dev.truesize.token.Directive;
import dev.truesize.token.RegisterBlocks;
import dev.truesize.token.SourceText;
import dev.truesize.token.Tokens;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Logs which lines of the user's files the preprocessor left out, and what those lines can name. */
public final class SkippedBranches {
    private final TranslationUnit parsed;
    private final UseLog log;
    private final UserTypes types;
    private final SkippedSteps steps;
    private final EnclosingCode enclosing;
    private final OpenEnds openEnds;

    /** {@code scopes} are the functions, variables and classes in which a branch could lie. */
    public SkippedBranches(
            TranslationUnit parsed, UseLog log, UserTypes types, Pointers pointers, List<Cursor> scopes) {
        this.parsed = parsed;
        this.log = log;
        this.types = types;
        this.steps = new SkippedSteps(parsed, log, types, pointers, scopes);
        this.enclosing = new EnclosingCode(types, scopes);
        this.openEnds = new OpenEnds(types, enclosing);
    }

    /** {@code sizeTemplates} are the names of the templates that test the size of an argument. */
    public void read(OwnFiles own, OtherBuilds builds, Set<String> sizeTemplates) {
        Map<String, List<TranslationUnit.Range>> ranges = parsed.skippedRanges().stream()
                .collect(Collectors.groupingBy(range -> range.start().path()));
        Map<String, Long> entries = parsed.inclusions().stream()
                .filter(path -> own.hold(path)
                        || parsed.isInNamedFile(new TranslationUnit.Place(path, 0, 0))
                        || !enclosing.scopesIn(path).isEmpty())
                .collect(Collectors.groupingBy(path -> path, LinkedHashMap::new, Collectors.counting()));
        for (String path : entries.keySet()) {
            includesOf(parsed.text(path)).forEach(include -> enclosing.noteInclude(path, include, entries.keySet()));
        }
        OtherDefinitions others = new OtherDefinitions(parsed, enclosing::mayLeadToRecord);
        OtherHeaders headers = new OtherHeaders(
                parsed,
                log,
                builds,
                parsed.files().stream().map(path -> Path.of(log.realPath(path))).collect(Collectors.toSet()),
                others);
        headers.addThoseOfFlags();
        entries.forEach((path, count) ->
                readFile(path, skippedEveryTime(ranges.getOrDefault(path, List.of()), count), others, headers));
        others.spreadToUsers();
        HiddenOperands hidden = new HiddenOperands(others, sizeTemplates);
        Set<String> counters = others.withUsers(Set.of("__COUNTER__", "__LINE__", "__builtin_LINE"));
        Set<String> pragmas = others.withUsers(Set.of("_Pragma", "__pragma"));
        for (String path : entries.keySet()) {
            Tokens code = parsed.text(path).code();
            tiedToPlace(path, counters, Use.Grade.DOUBT, "whose value depends on its place");
            tiedToPlace(path, pragmas, Use.Grade.BREAKS, "that is a pragma for all that follows it");
            openEnds.keepLast(path, others);
            others.forEachUse(code, (definition, tokens) -> add(definition, path, tokens));
            others.forEachRiskyUse(code, (definition, tokens) -> losePointers(definition, path, tokens));
            readHidden(path, hidden);
            OtherDefinitions.forEachDroppedAssertion(
                    parsed, code, (definition, tokens) -> add(definition, path, tokens));
        }
    }

    private void readHidden(String path, HiddenOperands hidden) {
        SourceText text = parsed.text(path);
        hidden.thatMeasure(text.code()).forEach(operand -> add(OtherDefinitions.NOWHERE, path, operand));
        hidden.thatNameNumbers(text.code())
                .forEach(operand -> log(
                        OtherDefinitions.NOWHERE,
                        new EnclosingCode.Site(path, operand.get(0)),
                        path,
                        operand.names(),
                        List.of()));
        if (parsed.isCpp()) {
            text.codeAndMacros()
                    .flatMap(hidden::layoutTests)
                    .limit(1)
                    .forEach(word -> log.add(new Use(
                            types.all(),
                            Use.Extent.HELD,
                            Use.Grade.DOUBT,
                            "may have its layout tested in an operand that was not read",
                            parsed.location(new TranslationUnit.Place(path, word.line(), word.start())))));
        }
    }

    private void readFile(String path, Set<Integer> skipped, OtherDefinitions others, OtherHeaders headers) {
        SourceText text = parsed.text(path);
        log.add(new FileFact.Read(log.realPath(path), Set.copyOf(skipped), !parsed.isHeader()));
        skipped.removeAll(commentedOut(text));
        QuotedNames.read(parsed, path, log);
        String file = parsed.location(new TranslationUnit.Place(path, 1, 0)).file();
        Pragmas.thatMayHoldCode(parsed, path).forEach(pragma -> {
            add(OtherDefinitions.NOWHERE, path, pragma);
            losePointers(OtherDefinitions.NOWHERE, path, pragma);
            if (Pragmas.changesLayout(pragma)) {
                log.add(new FileFact.UnknownBuild(
                        "may be laid out by a pragma that only GCC knows",
                        new Location(file, pragma.get(0).line())));
            }
        });
        text.firstLinesOfWords().forEach((word, line) -> {
            // A repair gives each class that lacks one an empty implementation.
            Reflection.by(word, new Location(file, line))
                    .filter(_ -> !text.code().onLines(line, line).startsWith(0, "@implementation", word, "@end"))
                    .ifPresent(log::add);
            if (word.contains("warn_if_not_aligned")) {
                log.add(new FileFact.UnknownBuild(
                        "may have GCC check an offset, by " + word, new Location(file, line)));
            }
        });
        text.codeAndMacros()
                .flatMap(Tokens::stream)
                .filter(word -> word.is("@defs"))
                .limit(1)
                .forEach(defs -> log.add(new FileFact.UnknownBuild(
                        "may be made from a class by @defs", new Location(file, defs.line()))));
        RegisterBlocks.in(text)
                .forEach(name -> log.add(
                        new FileFact.Registers(name.text(), Use.Grade.BREAKS, new Location(file, name.line()))));
        RegisterBlocks.usedAsVolatile(text)
                .forEach(name ->
                        log.add(new FileFact.Registers(name.text(), Use.Grade.DOUBT, new Location(file, name.line()))));
        ThreadSigns.firstIn(parsed, path).ifPresent(log::add);
        skipped.forEach(line ->
                add(new TranslationUnit.Place(path, line, 0), path, text.code().onLines(line, line)));
        skipped.forEach(line -> openEnds.noteSkippedLine(path, text.code().onLines(line, line)));
        steps.inBranches(path, text.code(), skipped, enclosing.scopesIn(path));
        Fragments.in(text, skipped).forEach(fragment -> {
            TranslationUnit.Place place = fragment.wasSkipped()
                    ? new TranslationUnit.Place(path, fragment.branch().get(0).line(), 0)
                    : OtherDefinitions.NOWHERE;
            add(place, path, others.exposed(fragment));
            losePointers(place, path, fragment.rest());
            log(
                    place,
                    new EnclosingCode.Site(path, fragment.branch().get(0)),
                    path,
                    List.of(),
                    enclosing.builtWith(fragment.branch(), path));
        });
        includesOf(text).forEach(include -> include(path, include, skipped.contains(include.line()), headers));
        readMacros(path, text, skipped, others);
    }

    private void readMacros(String path, SourceText text, Set<Integer> skipped, OtherDefinitions others) {
        Tokens code = text.code();
        code.findAll("@compatibility_alias")
                .forEach(at -> log.add(new FileFact.Macro(
                        code.get(at + 1).text(), List.of(code.get(at + 2).text()), false)));
        text.directives().stream()
                .filter(one -> one.is("undef") && skipped.contains(one.line()))
                .forEach(undef -> others.addUnknown(
                        undef.operands().get(0).text(), new TranslationUnit.Place(path, undef.line(), 0)));
        for (Directive define :
                text.directives().stream().filter(one -> one.is("define")).toList()) {
            String name = define.operands().get(0).text();
            log.add(new FileFact.Macro(
                    name, define.macroBody().names(), define.macroBody().containsAny("##")));
            others.noteMacro(name, define.macroBody());
            if (define.macroBody().containsAny("_Pragma")) {
                others.addUnknown(name, OtherDefinitions.NOWHERE);
            }
            if (skipped.contains(define.line())) {
                TranslationUnit.Place place = new TranslationUnit.Place(path, define.line(), 0);
                add(place, path, define.macroBody());
                others.add(name, place, define.macroBody());
                openEnds.noteSkippedMacro(name, define.macroBody());
            } else {
                others.noteTaken(define, isConditional(define, text));
                if (define.macroBody().containsAny("{", "sizeof") && isDefault(name, text)) {
                    others.add(name, OtherDefinitions.NOWHERE, define.macroBody());
                }
            }
        }
    }

    /** A file that only another build includes here may name anything in scope. */
    private void include(String path, Directive include, boolean isSkipped, OtherHeaders headers) {
        TranslationUnit.Place line = new TranslationUnit.Place(path, include.line(), 0);
        EnclosingCode.Site site = new EnclosingCode.Site(path, include.tokens().get(0));
        if (isSkipped) {
            headers.addSkipped(include, line);
            add(line, site, List.of(), _ -> true);
        } else if (headers.addRivals(include, path)) {
            add(OtherDefinitions.NOWHERE, site, List.of(), _ -> true);
        }
    }

    /** These macros mean something else when the text around them moves. */
    private void tiedToPlace(String path, Set<String> macros, Use.Grade grade, String clause) {
        parsed.text(path).code().stream()
                .filter(word -> macros.contains(word.text()))
                .forEach(word -> log.add(new Use(
                        enclosing.typesThatMove(new EnclosingCode.Site(path, word)),
                        Use.Extent.ITSELF,
                        grade,
                        "has a macro, " + word.text() + ", " + clause,
                        parsed.location(new TranslationUnit.Place(path, word.line(), word.start())))));
    }

    private static boolean isConditional(Directive define, SourceText text) {
        return text.conditionalsAround(define.start()).anyMatch(around -> !isIncludeGuard(around, text));
    }

    private static boolean isIncludeGuard(Conditional conditional, SourceText text) {
        Directive opening = conditional.branches().getFirst();
        return conditional.branches().size() == 1
                && text.directives().stream()
                        .filter(one -> one.start() > opening.start())
                        .limit(1)
                        .anyMatch(next -> next.is("define")
                                && next.operands().size() <= 2
                                && opening.operands()
                                        .containsAny(next.operands().get(0).text()));
    }

    /** Whether a flag can replace a macro. */
    private static boolean isDefault(String macro, SourceText text) {
        return text.directives().stream()
                .anyMatch(one -> one.opensConditional() && one.operands().containsAny(macro));
    }

    private static Stream<Directive> includesOf(SourceText text) {
        return text.directives().stream().filter(Directive::includes);
    }

    /** A header is entered again if it has no include guard, and may take other branches then. */
    private static Set<Integer> skippedEveryTime(List<TranslationUnit.Range> ranges, long entries) {
        Map<Integer, Integer> times = new HashMap<>();
        ranges.forEach(
                range -> IntStream.range(range.start().line() + 1, range.end().line())
                        .forEach(line -> times.merge(line, 1, Integer::sum)));
        return times.keySet().stream()
                .filter(line -> times.getOrDefault(line, 0) >= entries)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The lines under {@code #if 0}, which no build takes. */
    private static Set<Integer> commentedOut(SourceText text) {
        return text.conditionals().stream()
                .filter(one -> one.branches().getFirst().is("if")
                        && one.branches().getFirst().operands().text().equals("0"))
                .flatMap(one -> IntStream.range(
                                one.line(),
                                (one.branches().size() > 1 ? one.branches().get(1) : one.endif()).line())
                        .boxed())
                .collect(Collectors.toSet());
    }

    private void losePointers(TranslationUnit.Place skipped, String path, Tokens statement) {
        functionsAround(path, statement).forEach(function -> steps.inStatement(skipped, path, statement, function));
    }

    private Stream<Cursor> functionsAround(String path, Tokens tokens) {
        return tokens.stream()
                .limit(1)
                .flatMap(first -> enclosing.scopesAround(new EnclosingCode.Site(path, first)))
                .filter(Scopes::isFunction);
    }

    /** {@code tokens} lie in the file at {@code path}, and went unread because the line at {@code skipped} did. */
    private void add(TranslationUnit.Place skipped, String path, Tokens tokens) {
        if (tokens.size() > 0) {
            add(skipped, new EnclosingCode.Site(path, tokens.get(0)), tokens.names(), tokens::containsAny);
            functionsAround(path, tokens).forEach(function -> steps.mentionNumbers(skipped, path, tokens, function));
            // Code can get any object from a framework, without a name that tells its class.
            if (parsed.isObjC()
                    && functionsAround(path, tokens).findAny().isPresent()
                    && (tokens.containsSequence("*", ")") || tokens.containsAny("id"))) {
                log(
                        skipped,
                        new EnclosingCode.Site(path, tokens.get(0)),
                        path,
                        List.of(),
                        List.of(TypeFact.ANY_OBJECT));
            }
        }
    }

    private void add(
            TranslationUnit.Place skipped, EnclosingCode.Site own, List<String> words, Predicate<String> isNamed) {
        for (EnclosingCode.Site site : enclosing.sitesOf(own)) {
            log(skipped, own, site.path(), words, enclosing.reachedFrom(site, isNamed));
        }
    }

    private void log(
            TranslationUnit.Place skipped,
            EnclosingCode.Site own,
            String codePath,
            List<String> words,
            List<String> types) {
        Location location = parsed.location(
                new TranslationUnit.Place(own.path(), own.token().line(), 0));
        log.add(new FileFact.Skipped(
                log.realPath(skipped.path()), skipped.line(), log.realPath(codePath), location, words, types));
    }
}
