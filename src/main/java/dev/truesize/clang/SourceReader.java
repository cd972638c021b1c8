package dev.truesize.clang;

import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.model.Selection;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.Parallel;
import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads a source file into the model. */
public final class SourceReader {
    private SourceReader() {}

    /**
     * One file, read for one target.
     *
     * @param knownNames every name that a selection could have matched; empty when it named none
     */
    public record Reading(Compilation compilation, Declarations declarations, List<String> knownNames) {}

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
        return Declarations.merge(readings.stream().map(Reading::declarations).toList());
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

        Parser parser = new Parser(compilation, toolchain, List.of());
        parser.rehearse();
        try {
            return read(parser, selection);
        } catch (Probe.NamelessTypeInAlignment _) {
            return readEvaluating(new Parser(compilation, toolchain, Probe.EVALUATING_FLAGS), selection);
        }
    }

    private static Reading readEvaluating(Parser parser, Selection selection) {
        try {
            return read(parser, selection);
        } catch (Probe.NamelessTypeInAlignment e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }

    private static Reading read(Parser parser, Selection selection) {
        try (TranslationUnit source = parser.parse()) {
            TypeReader types = new TypeReader(
                    new AttributeReader(parser, source),
                    parser.compilation().unit().language());
            RecordFinder records = new RecordFinder(source, types, selection);
            return new Reading(
                    parser.compilation(),
                    records.read(),
                    selection.globs().isEmpty() ? List.of() : records.knownNames());
        }
    }
}
