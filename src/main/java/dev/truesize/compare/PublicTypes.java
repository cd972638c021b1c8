package dev.truesize.compare;

import dev.truesize.compare.Definition.Visibility;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.toolchain.Language;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells the types that other code can depend on from the rest, as far as the input shows that. */
final class PublicTypes {
    private PublicTypes() {}

    /**
     * The same types, of which those that were taken to be public and are not have become private.
     *
     * @param inexact the types of a library that are not stored, and may still lead from an export to others
     */
    static Baseline.OnTarget mark(
            Baseline.OnTarget all, List<TypeDetails.Export> exports, Map<String, Baseline.Type> inexact) {
        Map<String, Baseline.Missing> unknown = new TreeMap<>(all.unknown());
        BiPredicate<String, Definition> isPublic =
                switch (Objects.requireNonNull(all.origin())) {
                    case SOURCE -> inHeaders(all);
                    case BINARY -> (_, definition) -> !definition.location().isInSystemHeader();
                    case LIBRARY -> reachedFrom(exports, new Catalog(List.of(inexact, all.types(), all.others())));
                };
        Set<String> publicInexact = inexact.entrySet().stream()
                .filter(type -> isPublic.test(
                        type.getKey(), Objects.requireNonNull(type.getValue().definition())))
                .map(type -> BaselineKeys.nameIn(type.getKey()))
                .collect(Collectors.toSet());
        inexact.keySet().stream()
                .map(BaselineKeys::nameIn)
                .filter(name -> !publicInexact.contains(name))
                .forEach(name -> unknown.computeIfPresent(name, (_, why) -> new Baseline.Missing(why.reason(), true)));
        return new Baseline.OnTarget(
                all.allocator(),
                all.origin(),
                mark(all.types(), isPublic),
                mark(all.others(), isPublic),
                unknown,
                all.skipped(),
                all.undescribed());
    }

    /** Where no header is among the files, the user means the types of the source files. */
    private static BiPredicate<String, Definition> inHeaders(Baseline.OnTarget all) {
        boolean hasHeaders = Stream.of(all.types(), all.others())
                .flatMap(types -> types.values().stream())
                .map(type -> Objects.requireNonNull(type.definition()))
                .anyMatch(definition -> definition.visibility() == Visibility.PUBLIC && isInHeader(definition));
        return (_, definition) -> !hasHeaders || isInHeader(definition);
    }

    private static boolean isInHeader(Definition definition) {
        return Language.isHeader(Path.of(definition.location().file()));
    }

    /** The runtime finds a class or a Swift type by name, exported or not. */
    private static BiPredicate<String, Definition> reachedFrom(List<TypeDetails.Export> exports, Catalog catalog) {
        Set<String> reached = Catalog.closure(
                exports.stream()
                        .flatMap(export -> Objects.requireNonNullElse(export.types(), List.<String>of()).stream())
                        .distinct()
                        .flatMap(name -> Stream.concat(catalog.named(name).stream(), catalog.typedef(name).stream()))
                        .toList(),
                catalog::reachedBy);
        return (key, definition) -> reached.contains(key)
                || definition.language() == Definition.Language.SWIFT
                || definition.language() == Definition.Language.OBJC;
    }

    private static Map<String, Baseline.Type> mark(
            Map<String, Baseline.Type> types, BiPredicate<String, Definition> isPublic) {
        Map<String, Baseline.Type> marked = new TreeMap<>(types);
        marked.replaceAll((key, type) -> {
            Definition definition = Objects.requireNonNull(type.definition());
            return definition.visibility() != Visibility.PUBLIC || isPublic.test(key, definition)
                    ? type
                    : type.withVisibility(Visibility.PRIVATE);
        });
        return marked;
    }
}
