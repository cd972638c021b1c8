package dev.truesize.read.binary;

import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.Unread;
import dev.truesize.read.binary.container.Part;
import dev.truesize.target.Target;
import java.util.List;

/** Reads one kind of description of types, such as DWARF. Every reader is offered every object. Not thread-safe. */
public interface TypeReader {
    /** What a reader made of an object. */
    sealed interface Outcome {
        Outcome TAKEN = new Taken();
        Outcome OTHER_KIND = new OtherKind();

        /** The object's types were read. Any that were not are among the reader's {@link Declarations#unread}. */
        record Taken() implements Outcome {}

        /** The object is sound and gave no type, which is a loss unless another reader takes the object. */
        record NoTypes(String reason) implements Outcome {}

        /** The object holds nothing of the kind that this reader reads. */
        record OtherKind() implements Outcome {}
    }

    /**
     * What a reader found for one target.
     *
     * @param leftToOthers types that this reader saw and cannot read. Each is a loss unless another reader gives a class of its name
     * @param knownNames every name that the selection could have matched
     * @param figures those that the files state for the records
     */
    record Types(
            Declarations declarations,
            List<Unread.Type> leftToOthers,
            List<String> knownNames,
            CompilerFigures figures,
            boolean builtByGcc) {
        public static Types none() {
            return new Types(
                    new Declarations(List.of(), List.of(), List.of()),
                    List.of(),
                    List.of(),
                    new CompilerFigures(),
                    false);
        }
    }

    /** Keeps nothing of an object that it refuses with an {@link InputException}, or that turns out to be damaged. */
    Outcome add(Part.Opened part);

    Types read(Target target, Selection selection);
}
