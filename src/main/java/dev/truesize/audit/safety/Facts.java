package dev.truesize.audit.safety;

import dev.truesize.model.use.Fact;
import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.Symbol;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The facts of all files and targets, sorted by kind. */
final class Facts {
    private final Map<Class<?>, List<Fact>> byKind;

    Facts(Stream<Fact> all) {
        this.byKind = all.distinct().collect(Collectors.groupingBy(Fact::getClass));
    }

    <F extends Fact> Stream<F> of(Class<F> kind) {
        return byKind.getOrDefault(kind, List.of()).stream().map(kind::cast);
    }

    Stream<Symbol> symbols(Symbol.Role role) {
        return of(Symbol.class).filter(symbol -> symbol.role() == role);
    }

    Set<String> idsOf(Symbol.Role role) {
        return symbols(role).map(Symbol::id).collect(Collectors.toSet());
    }

    Set<String> files(FileFact.Standing.Kind kind) {
        return of(FileFact.Standing.class)
                .filter(file -> file.kind() == kind)
                .map(FileFact.Standing::path)
                .collect(Collectors.toSet());
    }

    /** The files that some source file is or includes. */
    Set<String> filesInUse() {
        return of(FileFact.Read.class)
                .filter(FileFact.Read::bySource)
                .map(FileFact.Read::path)
                .collect(Collectors.toSet());
    }
}
