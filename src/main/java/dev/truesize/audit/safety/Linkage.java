package dev.truesize.audit.safety;

import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.Symbol;
import dev.truesize.model.use.TypeFact;
import dev.truesize.model.use.Use;
import dev.truesize.toolchain.Language;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the types that pass between the code that was read and code that was not, through functions, variables or headers. */
final class Linkage {
    private final Facts facts;
    private final Map<String, Symbol> definitions = new HashMap<>();

    Linkage(Facts facts) {
        this.facts = facts;
        facts.symbols(Symbol.Role.DEFINES).forEach(symbol -> definitions.putIfAbsent(symbol.id(), symbol));
    }

    /** The uses of symbols that no file defines, or that are defined with another type. */
    Stream<Use> unreadCode() {
        // The linker may take any of several definitions.
        Stream<Symbol> rivals =
                facts.symbols(Symbol.Role.DEFINES).filter(symbol -> symbol.linkage() != Symbol.Linkage.PRIVATE);
        return Stream.concat(facts.symbols(Symbol.Role.REFERS), rivals).flatMap(reference -> {
            Symbol definition = definitions.get(reference.id());
            if (definition == null) {
                return Stream.of(Use.doubt(
                        reference.types(),
                        "is shared with " + reference.name() + ", whose definition was not read",
                        reference.location()));
            }
            return definition.signature().equals(reference.signature())
                    ? Stream.empty()
                    : Stream.of(reference, definition)
                            .map(one -> Use.doubt(
                                    one.types(),
                                    "is in one of two declarations of " + one.name() + " that differ",
                                    one.location()));
        });
    }

    /** What is put in as one type comes out as another, with no cast to show it. */
    Stream<Use> disagreements() {
        return facts
                .of(TypeFact.Passage.class)
                .collect(Collectors.groupingBy(TypeFact.Passage::place, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(all ->
                        all.stream().map(TypeFact.Passage::shape).distinct().count() > 1)
                .flatMap(List::stream)
                .map(one -> Use.doubt(
                        one.types(),
                        "is in one of two declarations of " + one.name() + " that differ",
                        one.location()));
    }

    /** A name that is made at run time may be any in the program. Of what it loads, it is one that no code names. */
    Stream<Use> lookUps() {
        Set<String> referred = facts.idsOf(Symbol.Role.REFERS);
        return facts.of(FileFact.LookUp.class)
                .map(lookUp -> Use.doubt(
                        definitions.values().stream()
                                .filter(symbol -> symbol.linkage() != Symbol.Linkage.PRIVATE
                                        && (lookUp.inOwnProgram() || !referred.contains(symbol.id())))
                                .flatMap(symbol -> symbol.types().stream())
                                .distinct()
                                .toList(),
                        "may be reached through a name that is made as the program runs",
                        lookUp.location()));
    }

    /** The types of the symbols that one file defines and another refers to. */
    Stream<Use> betweenFiles() {
        return facts.symbols(Symbol.Role.REFERS)
                .filter(reference -> reference.linkage() != Symbol.Linkage.PRIVATE)
                .filter(reference -> !reference
                        .path()
                        .equals(definitions
                                .getOrDefault(reference.id(), reference)
                                .path()))
                .map(reference -> Use.doubt(reference.types(), "passes between files", reference.location()));
    }

    /** What the project offers to programs that were not read. */
    Stream<Use> offers() {
        Set<String> publicHeaders = facts.files(FileFact.Standing.Kind.PUBLIC_HEADER);
        Set<String> inUse = facts.filesInUse();
        Stream<Use> inHeaders = facts.of(TypeFact.Definition.class)
                .filter(type -> publicHeaders.contains(type.key().path())
                        || (!inUse.contains(type.key().path())
                                && Language.isHeader(Path.of(type.key().path()))))
                .map(type -> new Use(
                        List.of(type.type()),
                        Use.Extent.HELD,
                        Use.Grade.DOUBT,
                        publicHeaders.contains(type.key().path())
                                ? "is defined in a public header"
                                : "is defined in a header that no source here includes",
                        type.location()));
        return Stream.of(inHeaders, libraryFunctions(!publicHeaders.isEmpty()), unimplementedClasses())
                .flatMap(some -> some);
    }

    private Stream<Use> unimplementedClasses() {
        Set<String> implemented = facts.of(TypeFact.Definition.class)
                .filter(block -> block.kind() == TypeFact.Definition.Kind.MORE_IVARS)
                .map(TypeFact.Definition::type)
                .collect(Collectors.toSet());
        return facts.of(TypeFact.Definition.class)
                .filter(block ->
                        block.kind() == TypeFact.Definition.Kind.INTERFACE && !implemented.contains(block.type()))
                .map(block ->
                        Use.doubt(List.of(block.type()), "has an @implementation that was not read", block.location()));
    }

    /**
     * Public headers say what a library offers. Without any, a project that has no program of its own offers all that can be
     * linked to, and one that has offers what it declares in a header and never uses.
     */
    private Stream<Use> libraryFunctions(boolean hasPublicHeaders) {
        Set<String> programs = facts.symbols(Symbol.Role.DEFINES)
                .filter(symbol -> symbol.name().equals("main"))
                .map(Symbol::path)
                .collect(Collectors.toSet());
        boolean isLibrary = facts.files(FileFact.Standing.Kind.TEST_OR_EXAMPLE).containsAll(programs);
        Set<String> unused = facts.symbols(Symbol.Role.DECLARES)
                .filter(symbol -> Language.isHeader(Path.of(symbol.path())))
                .map(Symbol::id)
                .collect(Collectors.toCollection(HashSet::new));
        unused.removeAll(facts.idsOf(Symbol.Role.REFERS));
        return facts.symbols(Symbol.Role.DEFINES)
                .filter(symbol -> switch (symbol.linkage()) {
                    case PRIVATE -> false;
                    case EXPORTED -> true;
                    case EXTERNAL ->
                        !hasPublicHeaders
                                && !programs.contains(symbol.path())
                                && (isLibrary || unused.contains(symbol.id()));
                })
                .map(symbol -> Use.doubt(
                        symbol.types(), "is offered to other programs through " + symbol.name(), symbol.location()));
    }
}
