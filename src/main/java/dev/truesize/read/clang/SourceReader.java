package dev.truesize.read.clang;

import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.model.Selection;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.Parallel;
import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a source file into the model. */
public final class SourceReader {
    private SourceReader() {}

    /**
     * One file, read for one target.
     *
     * @param knownNames every name that a selection could have matched
     */
    public record Reading(Compilation compilation, Declarations declarations, List<String> knownNames) {
        /** The same, with only the named classes. */
        public Reading keeping(Set<String> classes) {
            return new Reading(
                    compilation,
                    declarations.withClasses(declarations.classes().stream()
                            .filter(one -> classes.contains(one.name()))
                            .toList()),
                    knownNames);
        }
    }

    public static List<Reading> read(
            List<Unit> units, Target target, Selection selection, Toolchain toolchain, Consumer<String> progress) {
        return Parallel.map(units, unit -> {
            progress.accept(target + ": reading " + unit.name());
            SystemHeaders headers = toolchain.headers(target);
            if (headers.disguiseCompiler()) {
                try {
                    return read(new Compilation(unit, target, SystemHeaders.FREESTANDING), selection, toolchain);
                } catch (MissingIncludeException _) {
                    // It needs them after all.
                }
            }
            return read(new Compilation(unit, target, headers), selection, toolchain);
        });
    }

    public static Declarations merge(List<Reading> readings) {
        return merge(readings, List.of());
    }

    /** With what is known from other places than source. */
    public static Declarations merge(List<Reading> readings, List<Declarations> others) {
        Map<String, String> paths = new HashMap<>();
        return Declarations.merge(
                Stream.concat(readings.stream().map(Reading::declarations), others.stream())
                        .toList(),
                file -> paths.computeIfAbsent(
                        file, _ -> Path.of(file).toAbsolutePath().normalize().toString()));
    }

    /** Refuses a name or glob that matched nothing, in any file on any target. */
    public static void requireMatches(Selection selection, List<List<Reading>> byTarget) {
        selection.requireMatches(byTarget.stream()
                .flatMap(List::stream)
                .flatMap(reading -> reading.knownNames().stream())
                .collect(Collectors.toCollection(TreeSet::new)));
    }

    /** Call this on a thread from {@link Parallel}, whose stack is deep enough for libclang. */
    private static Reading read(Compilation compilation, Selection selection, Toolchain toolchain) {

        if (compilation.unit().language().isObjC()) {
            ObjCRepairs.Repaired repaired = new ObjCRepairs(compilation, toolchain).repair();
            return readRehearsed(
                    new Parser(repaired.compilation(), toolchain, List.of()), selection, repaired.defaulted());
        }
        Parser parser = new Parser(compilation, toolchain, List.of());
        parser.rehearse();
        return readRehearsed(parser, selection, Set.of());
    }

    private static Reading readRehearsed(Parser parser, Selection selection, Set<String> defaulted) {
        try {
            return read(parser, selection, defaulted);
        } catch (PragmaProbe.NamelessTypeInAlignment _) {
            return readEvaluating(
                    new Parser(parser.compilation(), parser.toolchain(), PragmaProbe.EVALUATING_FLAGS),
                    selection,
                    defaulted);
        }
    }

    private static Reading readEvaluating(Parser parser, Selection selection, Set<String> defaulted) {
        try {
            return read(parser, selection, defaulted);
        } catch (PragmaProbe.NamelessTypeInAlignment e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }

    private static Reading read(Parser parser, Selection selection, Set<String> defaulted) {
        Compilation compilation = parser.compilation();
        try (TranslationUnit source = parser.parse()) {
            AttributeReader attributes = new AttributeReader(parser, source);
            if (selection.all() && selection.globs().isEmpty()) {
                attributes.probeEarly();
            }
            TypeReader types = new TypeReader(attributes, compilation.unit().language());
            RecordFinder records = new RecordFinder(source, types, selection);
            Declarations declarations = records.read();
            List<String> knownNames = new ArrayList<>(selection.globs().isEmpty() ? List.of() : records.knownNames());
            if (compilation.unit().language().isObjC()) {
                ObjCClassReader classes = new ObjCClassReader(
                        new ObjCClassScan(source, compilation.target()), types, attributes.defaultPack(), defaulted);
                declarations = declarations.withClasses(classes.read(selection));
                knownNames.addAll(classes.knownNames());
            }
            return new Reading(compilation, declarations, knownNames);
        }
    }
}
