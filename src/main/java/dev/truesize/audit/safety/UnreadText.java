package dev.truesize.audit.safety;

import dev.truesize.model.Graphs;
import dev.truesize.model.Location;
import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.ObjectFact;
import dev.truesize.model.use.Symbol;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import dev.truesize.toolchain.Language;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the types that are named in text that was not read as code: skipped branches, and files such as assembly or Swift. */
final class UnreadText {
    private final Facts facts;
    private final Map<String, List<FileFact.Name>> names;
    private final Map<String, List<FileFact.Macro>> macros;
    private final Map<String, List<Symbol>> symbols;
    private final Function<String, Stream<String>> sizes;

    UnreadText(Facts facts, SizeFlow sizes) {
        this.sizes = sizes.typesByWord();
        this.facts = facts;
        this.names = facts.of(FileFact.Name.class).collect(Collectors.groupingBy(FileFact.Name::word));
        this.macros = facts.of(FileFact.Macro.class).collect(Collectors.groupingBy(FileFact.Macro::name));
        this.symbols = facts.of(Symbol.class)
                .filter(symbol ->
                        symbol.role() != Symbol.Role.REFERS && !symbol.types().isEmpty())
                .collect(Collectors.groupingBy(Symbol::name));
    }

    Stream<Use> uses() {
        // A header that was read only by itself may mean more where another build includes it.
        Set<String> inUse = facts.filesInUse();
        Set<String> vouchedFor = facts.files(FileFact.Standing.Kind.NAMED);
        Stream<Use> inFiles = facts.of(FileFact.Unparsed.class)
                .filter(file -> !inUse.contains(file.path())
                        && !(vouchedFor.contains(file.path()) && facts.wasRead(file.path())))
                .flatMap(file -> named(
                        file.words().keySet(),
                        file.path(),
                        facts.wasRead(file.path())
                                ? "a header that no source here includes"
                                : Language.isSource(Path.of(file.path()))
                                        ? "a file that was left out or does not compile here"
                                        : "a file that was not read",
                        word -> new Location(file.name(), file.words().getOrDefault(word, 0))));
        Stream<Use> inBranches = facts.of(FileFact.Skipped.class)
                .filter(code -> facts.wentUnread(code.path(), code.line()))
                .flatMap(code -> Stream.concat(
                        Stream.of(Use.doubt(code.types(), "is used in " + describe(code), code.location())),
                        named(code.words(), code.codePath(), describe(code), _ -> code.location())));
        Stream<Use> inStrings = facts.of(FileFact.Quoted.class)
                .flatMap(string -> string.words().stream()
                        .map(word -> Use.doubt(
                                typesOfSymbol(word, string.path()).toList(),
                                "may be reached through the name " + word + " in a string",
                                string.location())));
        return Stream.of(inFiles, inBranches, inStrings, inTemplates(), scraped(), registers(), keys())
                .flatMap(some -> some);
    }

    private static String describe(FileFact.Skipped code) {
        return code.line() == code.location().line()
                ? "an #if branch that was not read"
                : "code that was not read, or that another build may expand in another way";
    }

    /** Key-value coding finds an ivar with or without an underscore before its name. */
    private Stream<Use> keys() {
        Map<String, List<TypeFact.Encoded>> byKey = facts.of(TypeFact.Encoded.class)
                .collect(Collectors.groupingBy(member -> member.name().replaceFirst("^_", "")));
        return facts.of(FileFact.Key.class)
                .flatMap(key -> byKey.getOrDefault(key.word(), List.of()).stream()
                        .map(member ->
                                Use.doubt(member.types(), "may be reached by the key " + key.word(), key.location())));
    }

    private Stream<Use> registers() {
        return facts.of(FileFact.Registers.class)
                .flatMap(block -> names.getOrDefault(block.word(), List.of()).stream()
                        .map(name -> new Use(
                                name.types(),
                                Use.Extent.HELD,
                                block.grade(),
                                "is volatile, or lies at a fixed address",
                                block.location())));
    }

    private Stream<Use> scraped() {
        Map<String, List<TypeFact.Definition>> byFile = facts.of(TypeFact.Definition.class)
                .collect(Collectors.groupingBy(type -> type.key().path()));
        return facts.of(FileFact.Scraped.class)
                .map(file -> new Use(
                        byFile.getOrDefault(file.path(), List.of()).stream()
                                .map(TypeFact.Definition::type)
                                .toList(),
                        Use.Extent.ITSELF,
                        Use.Grade.DOUBT,
                        "is in a file that a script may make code from",
                        file.location()));
    }

    /** An instantiation has the place of its template. */
    private Stream<Use> inTemplates() {
        Set<Location> defined = facts.of(Symbol.class)
                .filter(symbol -> symbol.role() == Symbol.Role.DEFINES)
                .map(symbol -> new Location(symbol.path(), symbol.location().line()))
                .collect(Collectors.toSet());
        return facts.of(FileFact.Template.class)
                .filter(code -> !defined.contains(
                        new Location(code.path(), code.location().line())))
                .map(code ->
                        Use.doubt(code.types(), "is named in a template that nothing instantiates", code.location()));
    }

    private Stream<Use> named(Collection<String> words, String path, String text, Function<String, Location> placeOf) {
        return words.stream().flatMap(word -> {
            Set<String> expanded = expand(word);
            List<String> types = Stream.concat(
                            expanded.stream(), pastes(expanded) ? pastedFrom(words, expanded) : Stream.empty())
                    .flatMap(one -> typesBehind(one, path))
                    .distinct()
                    .toList();
            return types.isEmpty()
                    ? Stream.empty()
                    : Stream.of(Use.doubt(
                            types, "may be used through the name " + word + " in " + text, placeOf.apply(word)));
        });
    }

    private boolean pastes(Set<String> words) {
        return words.stream()
                .flatMap(word -> macros.getOrDefault(word, List.of()).stream())
                .anyMatch(FileFact.Macro::pastes);
    }

    /** The names that two words of the text or of a macro make together. */
    private Stream<String> pastedFrom(Collection<String> text, Set<String> ofMacro) {
        Predicate<String> isPart = part -> ofMacro.contains(part) || text.contains(part);
        return Stream.concat(names.keySet().stream(), symbols.keySet().stream())
                .filter(name -> IntStream.range(1, name.length())
                        .anyMatch(cut -> isPart.test(name.substring(0, cut)) && isPart.test(name.substring(cut))));
    }

    /** A word, and all that it can expand to as a macro. */
    private Set<String> expand(String word) {

        return Graphs.reachable(
                List.of(word),
                name -> macros.getOrDefault(name, List.of()).stream()
                        .flatMap(macro -> macro.words().stream())
                        .toList());
    }

    private Stream<String> typesBehind(String word, String path) {
        return Stream.of(
                        names.getOrDefault(word, List.of()).stream().flatMap(name -> name.types().stream()),
                        typesOfSymbol(word, path),
                        sizes.apply(word))
                .flatMap(some -> some);
    }

    /** A static symbol can be named only in its own file, unless that is a header. */
    private Stream<String> typesOfSymbol(String word, String path) {
        if (word.equals(ObjectFact.SIZE_FUNCTION)) {
            return Stream.of(TypeFact.ANY_OBJECT);
        }
        return symbols.getOrDefault(word, List.of()).stream()
                .filter(symbol -> symbol.linkage() != Symbol.Linkage.PRIVATE
                        || symbol.path().equals(path)
                        || Language.isHeader(Path.of(symbol.path())))
                .flatMap(symbol -> symbol.types().stream());
    }
}
