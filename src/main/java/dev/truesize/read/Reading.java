package dev.truesize.read;

import dev.truesize.input.SourceFile;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.compiler.CompilerCheck;
import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.use.OrderFacts;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Everything that was read for one target.
 *
 * @param abi that of most of the files
 * @param files those that were named, and those that were found too if they are to be compiled
 * @param figures the parser's own, for the declarations
 * @param declarations those of all files, sources and binaries, each once, and what could not be read
 * @param knownNames every name that a selection could have matched
 * @param texts every source file that was read, and the project's headers that those include
 */
public record Reading(
        Abi abi,
        List<SourceFile> files,
        Set<Path> texts,
        Declarations declarations,
        CompilerFigures figures,
        List<String> knownNames,
        OrderFacts orderFacts) {
    public Reading {
        files = List.copyOf(files);
        texts = Set.copyOf(texts);
        knownNames = List.copyOf(knownNames);
    }

    public Reading withAbi(Abi other) {
        return new Reading(other, files, texts, declarations, figures, knownNames, orderFacts);
    }

    public Reading withDeclarations(Declarations others) {
        return new Reading(abi, files, texts, others, figures, knownNames, orderFacts);
    }

    public Target target() {
        return abi.target();
    }

    /** The declarations, with the compiler's figures wherever {@code layouts} does not reproduce them. */
    public Declarations checkedBy(Layouts layouts) {
        return CompilerCheck.apply(declarations, layouts, figures);
    }

    /** Refuses a name or glob that matched nothing, in any file on any target. */
    public static void requireMatches(Selection selection, Collection<Reading> readings) {
        selection.requireMatches(readings.stream()
                .flatMap(reading -> reading.knownNames().stream())
                .collect(Collectors.toCollection(TreeSet::new)));
    }
}
