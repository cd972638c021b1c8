package dev.truesize.read.source.use.unread;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truesize.input.OtherBuilds;
import dev.truesize.model.use.FileFact;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.token.Directive;
import dev.truesize.token.SourceText;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.Language;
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
    private final UseLog log;
    private final OtherBuilds builds;
    private final Set<Path> included;
    private final OtherDefinitions definitions;
    private final Set<Visit> visits = new HashSet<>();

    private record Visit(Path header, TranslationUnit.Place cause) {}

    /** {@code included} are real paths. */
    OtherHeaders(
            TranslationUnit parsed, UseLog log, OtherBuilds builds, Set<Path> included, OtherDefinitions definitions) {
        this.parsed = parsed;
        this.log = log;
        this.builds = builds;
        this.included = included;
        this.definitions = definitions;
    }

    void addThoseOfFlags() {
        builds.forcedHeaders().stream()
                .sorted()
                .forEach(name -> add(leftOut(builds.filesNamed(name)), OtherDefinitions.NOWHERE));
        builds.replacedNames().forEach(name -> definitions.addUnknown(name, OtherDefinitions.NOWHERE));
    }

    void addSkipped(Directive include, TranslationUnit.Place line) {
        add(leftOut(include), line);
    }

    /** Returns whether another {@code -I} or {@code -D} would find another file. One beside the includer is always found first. */
    boolean addRivals(Directive include, String includer) {
        boolean isOpen = include.header()
                .map(header -> builds.guessesHeaders()
                        && (header.angled()
                                || include.is("include_next")
                                || !Files.exists(Path.of(includer).resolveSibling(header.name()))))
                .orElse(true);
        List<Path> rivals = isOpen ? leftOut(include) : List.of();
        add(rivals, OtherDefinitions.NOWHERE);
        return !rivals.isEmpty();
    }

    private List<Path> leftOut(Directive include) {
        return leftOut(
                include.header().map(header -> builds.filesNamed(header.name())).orElseGet(builds::headersOfMacros));
    }

    private List<Path> leftOut(List<Path> files) {
        return files.stream()
                .filter(file -> !included.contains(file) && Files.isReadable(file))
                .toList();
    }

    private void add(List<Path> headers, TranslationUnit.Place cause) {
        for (Deque<Path> waiting = new ArrayDeque<>(headers); !waiting.isEmpty(); ) {
            Path header = waiting.remove();
            if (visits.add(new Visit(header, cause))) {
                SourceText text = parsed.lexer().lexBytes(new String(UserFiles.bytes(header), ISO_8859_1));
                addDefinitions(text, cause);
                if (!Language.isSource(header)) {
                    // Whatever its name suggests, a file that is included is code.
                    log.add(new FileFact.Unparsed(header.toString(), header.toString(), text.firstLinesOfWords()));
                }
                text.directives().stream().filter(Directive::includes).forEach(inner -> waiting.addAll(leftOut(inner)));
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
