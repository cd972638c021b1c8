package dev.truesize.read;

import dev.truesize.layout.CompilerFigures;
import dev.truesize.model.Declarations;
import dev.truesize.target.Abi;
import dev.truesize.toolchain.Compilation;
import java.util.List;

/**
 * One source file, read for one target.
 *
 * @param compilation how to compile it as it was read, repairs included
 * @param repairs what was changed to make Objective-C compile, in words
 * @param knownNames every name that a selection could have matched
 */
public record SourceFile(
        Compilation compilation,
        Abi abi,
        Declarations declarations,
        CompilerFigures figures,
        List<String> repairs,
        List<String> knownNames)
        implements FileOutcome {
    public SourceFile {
        repairs = List.copyOf(repairs);
        knownNames = List.copyOf(knownNames);
    }

    public String name() {
        return compilation.unit().name();
    }
}
