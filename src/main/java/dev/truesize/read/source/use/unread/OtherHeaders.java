package dev.truesize.read.source.use.unread;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truesize.input.OtherBuilds;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.token.Directive;
import dev.truesize.token.SourceText;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the macros and functions that another build would take from a header which this one does not include. */
final class OtherHeaders {
    private final TranslationUnit parsed;
    private final OtherBuilds builds;
    private final Set<Path> included;
    private final OtherDefinitions definitions;
    private final Set<Visit> visits = new HashSet<>();

    private record Visit(Path header, TranslationUnit.Place cause) {}

    /** {@code included} are real paths. */
    OtherHeaders(TranslationUnit parsed, OtherBuilds builds, Set<Path> included, OtherDefinitions definitions) {
        this.parsed = parsed;
        this.builds = builds;
        this.included = included;
        this.definitions = definitions;
    }

    void addThoseOfFlags() {
        builds.forcedHeaders().stream().sorted().forEach(name -> add(name, OtherDefinitions.NOWHERE));
        Tokens call = parsed.lexer().code("replacement()");
        builds.replacedNames().forEach(name -> definitions.addFunction(name, OtherDefinitions.NOWHERE, call));
    }

    void addSkipped(Directive include, TranslationUnit.Place line) {
        include.header().ifPresent(header -> add(header.name(), line));
    }

    /** Returns whether another {@code -I} would find another file. One beside the includer is always found first. */
    boolean addNamesakes(Directive include, String includer) {
        List<String> names = include.header().stream()
                .filter(header -> builds.guessesHeaders()
                        && !leftOut(header.name()).isEmpty()
                        && (header.angled() || !Files.exists(Path.of(includer).resolveSibling(header.name()))))
                .map(Directive.Header::name)
                .toList();
        names.forEach(name -> add(name, OtherDefinitions.NOWHERE));
        return !names.isEmpty();
    }

    private List<Path> leftOut(String name) {
        return builds.filesNamed(name).stream()
                .filter(file -> !included.contains(file) && Files.isReadable(file))
                .toList();
    }

    private void add(String name, TranslationUnit.Place cause) {
        for (Deque<Path> waiting = new ArrayDeque<>(leftOut(name)); !waiting.isEmpty(); ) {
            Path header = waiting.remove();
            if (visits.add(new Visit(header, cause))) {
                SourceText text = parsed.lexer().lexBytes(new String(UserFiles.bytes(header), ISO_8859_1));
                addDefinitions(text, cause);
                text.directives().stream()
                        .flatMap(directive -> directive.header().stream())
                        .forEach(inner -> waiting.addAll(leftOut(inner.name())));
            }
        }
    }

    private void addDefinitions(SourceText text, TranslationUnit.Place cause) {
        for (Directive define :
                text.directives().stream().filter(one -> one.is("define")).toList()) {
            definitions.add(define.operands().get(0).text(), cause, define.macroBody());
        }
        Tokens code = text.code();
        IntStream.range(0, code.size())
                .filter(at -> code.get(at).isWord()
                        && !code.get(at).is("if", "for", "while", "switch", "catch", "constexpr")
                        && code.get(at + 1).is("(")
                        && code.get(code.closing(at + 1) + 1).is("{", "noexcept"))
                .forEach(at ->
                        definitions.addFunction(code.get(at).text(), cause, code.slice(at, code.closing(at + 1) + 1)));
    }
}
