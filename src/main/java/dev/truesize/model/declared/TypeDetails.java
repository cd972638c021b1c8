package dev.truesize.model.declared;

import dev.truesize.model.CanonicalType;
import dev.truesize.model.Caveats;
import dev.truesize.model.Location;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison of two versions needs beside the layouts. It is read only on request.
 *
 * @param typedefs those of source, and those of debug information that name no record or enum
 * @param templates the class templates that were asked for
 * @param exports those of the shared libraries
 */
public record TypeDetails(
        Origin origin,
        List<Enumeration> enums,
        List<Typedef> typedefs,
        List<Template> templates,
        List<Export> exports,
        List<Variable> variables) {
    public static final TypeDetails NONE = ofSource(List.of(), List.of(), List.of());
    public static final TypeDetails OF_BINARY =
            new TypeDetails(Origin.BINARY, List.of(), List.of(), List.of(), List.of(), List.of());

    /** What the types were read from, which decides how the public ones are told. Of several, the last one here counts. */
    public enum Origin {
        SOURCE,
        /** A program, an object file, or a library of which it cannot be told what it exports. */
        BINARY,
        LIBRARY
    }

    public TypeDetails {
        enums = List.copyOf(enums);
        typedefs = List.copyOf(typedefs);
        templates = List.copyOf(templates);
        exports = List.copyOf(exports);
        variables = List.copyOf(variables);
    }

    public static TypeDetails ofSource(List<Enumeration> enums, List<Typedef> typedefs, List<Template> templates) {
        return new TypeDetails(Origin.SOURCE, enums, typedefs, templates, List.of(), List.of());
    }

    /**
     * An enum and its values.
     *
     * @param name its tag without a keyword, or else its typedef, or else what {@link #nameOfUnnamed} gives
     * @param listed whether it was asked for, and is not only there for the types that use it
     */
    public record Enumeration(
            String name,
            List<String> aliases,
            long size,
            Map<String, BigInteger> enumerators,
            Location location,
            boolean listed,
            Caveats caveats) {

        /** An enum with no tag and no typedef goes by its first enumerator. */
        public static String nameOfUnnamed(String firstEnumerator) {
            return "{" + firstEnumerator + ", ...}";
        }

        public boolean isUnnamed() {
            return name.startsWith("{");
        }

        /** One enum as two files see it, each of which may add typedefs. */
        Enumeration merge(Enumeration other) {
            return new Enumeration(
                    name,
                    Stream.concat(aliases.stream(), other.aliases.stream())
                            .distinct()
                            .toList(),
                    size,
                    enumerators,
                    location,
                    listed || other.listed,
                    caveats.isExact() ? caveats : other.caveats);
        }

        public Enumeration unlisted() {
            return new Enumeration(name, aliases, size, enumerators, location, false, caveats);
        }
    }

    /**
     * A typedef.
     *
     * @param typeName its type as the source spells it
     * @param align the alignment that it asks for; 0 if it has that of its type
     * @param namesOwnRecord whether it names a record that has a layout, outside the system's headers
     */
    public record Typedef(
            String name, CanonicalType type, String typeName, long align, boolean namesOwnRecord, Location location) {}

    /** A class template, a partial specialisation of one, or an alias template. */
    public record Template(String name, boolean isAlias, Location location) {}

    /** An exported function or variable, and the names of the records, enums and typedefs in its type, which are null if nothing describes it. */
    public record Export(String name, @Nullable List<String> types) {}

    /** An exported variable whose type has a record with no name in it. */
    public record Variable(String name, CanonicalType type, Location location) {}

    /** The same details, with the type of each typedef and variable changed. */
    public TypeDetails withTypes(UnaryOperator<CanonicalType> change) {
        return new TypeDetails(
                origin,
                enums,
                typedefs.stream()
                        .map(one -> new Typedef(
                                one.name,
                                change.apply(one.type),
                                one.typeName,
                                one.align,
                                one.namesOwnRecord,
                                one.location))
                        .toList(),
                templates,
                exports,
                variables.stream()
                        .map(one -> new Variable(one.name, change.apply(one.type), one.location))
                        .toList());
    }

    /** The names of the exports whose types are unknown, such as those written in assembly. */
    public List<String> undescribedExports() {
        return exports.stream()
                .filter(export -> export.types() == null)
                .map(Export::name)
                .toList();
    }

    /** What several files declare, with each form of an enum or a typedef once. */
    public static TypeDetails of(List<TypeDetails> files) {
        Map<List<Object>, Enumeration> enums = new LinkedHashMap<>();
        Map<List<Object>, Typedef> typedefs = new LinkedHashMap<>();
        for (TypeDetails file : files) {
            file.enums.forEach(
                    one -> enums.merge(List.of(one.name, one.size, one.enumerators), one, Enumeration::merge));
            file.typedefs.forEach(one -> typedefs.putIfAbsent(List.of(one.name, one.type, one.align), one));
        }
        return new TypeDetails(
                files.stream()
                        .map(TypeDetails::origin)
                        .max(Comparator.naturalOrder())
                        .orElse(Origin.SOURCE),
                List.copyOf(enums.values()),
                List.copyOf(typedefs.values()),
                files.stream()
                        .flatMap(file -> file.templates.stream())
                        .distinct()
                        .toList(),
                files.stream().flatMap(file -> file.exports.stream()).toList(),
                files.stream().flatMap(file -> file.variables.stream()).toList());
    }
}
