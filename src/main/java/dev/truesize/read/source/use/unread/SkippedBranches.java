package dev.truesize.read.source.use.unread;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;

import dev.truesize.model.use.FileFact;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.token.Directive;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Logs which lines of the user's files the preprocessor left out, and what those lines can name. */
public final class SkippedBranches {
    private final TranslationUnit parsed;
    private final UseLog log;
    private final UserTypes types;
    private final SkippedSteps steps;
    private final Map<String, List<Cursor>> scopesByFile;

    /** {@code scopes} are the functions, variables and classes in which a branch could lie. */
    public SkippedBranches(
            TranslationUnit parsed, UseLog log, UserTypes types, Pointers pointers, List<Cursor> scopes) {
        this.parsed = parsed;
        this.log = log;
        this.types = types;
        this.steps = new SkippedSteps(parsed, log, types, pointers, scopes);
        this.scopesByFile = scopes.stream()
                .collect(Collectors.groupingBy(scope -> scope.start().path()));
    }

    public void read(OwnFiles own) {
        Map<String, List<TranslationUnit.Range>> ranges = parsed.skippedRanges().stream()
                .collect(Collectors.groupingBy(range -> range.start().path()));
        Map<String, Long> entries = parsed.inclusions().stream()
                .filter(path -> own.hold(path)
                        || parsed.isInNamedFile(new TranslationUnit.Place(path, 0, 0))
                        || scopesByFile.containsKey(path))
                .collect(Collectors.groupingBy(path -> path, LinkedHashMap::new, Collectors.counting()));
        OtherDefinitions others = new OtherDefinitions();
        entries.forEach((path, count) -> {
            SourceText text = parsed.text(path);
            Set<Integer> skipped = skippedEveryTime(ranges.getOrDefault(path, List.of()), count);
            log.add(new FileFact.Read(log.realPath(path), Set.copyOf(skipped), !parsed.isHeader()));
            skipped.removeAll(commentedOut(text));
            QuotedNames.read(parsed, path, log);
            skipped.forEach(line -> add(
                    new TranslationUnit.Place(path, line, 0), path, text.code().onLines(line, line)));
            steps.inBranches(path, text.code(), skipped, scopesByFile.getOrDefault(path, List.of()));
            for (Directive define :
                    text.directives().stream().filter(one -> one.is("define")).toList()) {
                String name = define.operands().get(0).text();
                log.add(new FileFact.Macro(name, define.macroBody().names()));
                if (skipped.contains(define.line())) {
                    TranslationUnit.Place place = new TranslationUnit.Place(path, define.line(), 0);
                    add(place, path, define.macroBody());
                    others.add(name, place, define.macroBody());
                }
            }
        });
        for (String path : entries.keySet()) {
            Tokens code = parsed.text(path).code();
            others.forEachUse(code, (definition, tokens) -> add(definition, path, tokens));
            others.forEachRiskyUse(
                    code,
                    (definition, tokens) -> scopesByFile.getOrDefault(path, List.of()).stream()
                            .filter(scope -> Scopes.isFunction(scope) && encloses(scope, tokens.get(0)))
                            .forEach(function -> steps.inMacro(definition, path, tokens, function)));
            OtherDefinitions.forEachDroppedAssertion(
                    parsed, code, (definition, tokens) -> add(definition, path, tokens));
        }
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

    /** {@code tokens} lie in the file at {@code path}, and went unread because the line at {@code skipped} did. */
    private void add(TranslationUnit.Place skipped, String path, Tokens tokens) {
        List<String> words = tokens.names();
        if (tokens.size() == 0) {
            return;
        }
        Token first = tokens.get(0);
        List<String> inScope = scopesByFile.getOrDefault(path, List.of()).stream()
                .filter(scope -> encloses(scope, first))
                .flatMap(scope -> reachedIn(scope, words, first))
                .distinct()
                .toList();
        log.add(new FileFact.Skipped(
                log.realPath(skipped.path()),
                skipped.line(),
                parsed.location(new TranslationUnit.Place(path, first.line(), 0)),
                words,
                inScope));
    }

    private static boolean encloses(Cursor code, Token token) {
        return code.start().offset() <= token.start()
                && token.start() < code.end().offset();
    }

    private Stream<String> reachedIn(Cursor scope, List<String> words, Token first) {
        if (scope.isRecord() || scope.isClassTemplate()) {
            return words.contains("this") ? Stream.of(types.id(scope)) : Stream.empty();
        }
        if (!Scopes.isFunction(scope)) {
            return types.mentioned(scope.type()).stream();
        }
        Stream<Cursor> members = scope.parent().isRecord() ? scope.parent().type().fields().stream() : Stream.empty();
        return Stream.of(
                        scope.allDescendants(Set.of(CXCursor_VarDecl(), CXCursor_ParmDecl())).stream()
                                .filter(variable -> words.contains(variable.name()) || encloses(variable, first))
                                .map(Cursor::type),
                        Stream.of(scope.parent().type())
                                .filter(_ -> words.contains("this")
                                        || members.anyMatch(member -> words.contains(member.name()))),
                        Stream.of(scope.type().result()).filter(_ -> words.contains("return")))
                .flatMap(reached -> reached)
                .flatMap(type -> types.mentioned(type).stream());
    }
}
