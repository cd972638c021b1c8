package dev.truesize.input;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.use.OrderFacts;
import dev.truesize.target.Abi;
import dev.truesize.toolchain.Compilation;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * One source file, read for one target.
 *
 * @param compilation how to compile it as it was read, repairs included
 * @param asParsed the records as libclang alone reads them, which identify the file in a recording
 * @param repairs what was changed to make Objective-C compile, in words
 * @param knownNames every name that a selection could have matched
 * @param included the real paths of the headers that it includes, if it was found in a project
 */
public record SourceFile(
        Compilation compilation,
        Abi abi,
        Declarations declarations,
        List<NamedRecord> asParsed,
        CompilerFigures figures,
        List<String> repairs,
        List<String> knownNames,
        Set<Path> included,
        OrderFacts orderFacts)
        implements FileOutcome {
    public SourceFile {
        repairs = List.copyOf(repairs);
        knownNames = List.copyOf(knownNames);
        included = Set.copyOf(included);
    }

    public String name() {
        return compilation.unit().name();
    }
}
