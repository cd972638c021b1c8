package dev.truesize.generate;

import dev.truesize.layout.Prediction;
import dev.truesize.model.InputException;
import dev.truesize.model.Selection;
import dev.truesize.model.Symbols;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.predict.Predictor;
import dev.truesize.target.Os;
import dev.truesize.toolchain.Toolchain;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What to write Java for. With no type or symbol named, that is all that the files themselves declare.
 *
 * @param symbols globs for functions, constants and callbacks, which reach included headers too
 */
public record GenerateRequest(PredictionRequest subject, List<String> symbols, JavaGenerator.Naming naming) {
    public JavaGenerator.Generated run(Toolchain toolchain, Consumer<String> progress) {
        Selection types = subject.source().selection();
        Selection named = new Selection(symbols, false);
        Selection selection = symbols.isEmpty() && !types.globs().isEmpty()
                ? types
                : types.withSymbols((_, name, own) -> named.takes(List.of(name), own));
        List<Prediction> predictions = new Predictor(
                        subject.withSource(subject.source().withSelection(selection)), toolchain, progress)
                .predict().stream().map(Prediction::forBindings).toList();
        for (Prediction prediction : predictions) {
            List<String> hazards = JavaGenerator.hazards(prediction);
            // On MinGW both compilers are common, and they differ in ordinary code.
            if (prediction.target().os() == Os.MINGW
                    && !hazards.isEmpty()
                    && subject.source().compiler() == null
                    && !prediction.layouts().abi().isGcc()) {
                throw new InputException(hazards.getFirst()
                        + ".\nSay which compiler builds the library, with --compiler gcc or --compiler clang");
            }
        }
        Set<String> found = predictions.stream()
                .map(prediction -> prediction.declarations().symbols())
                .flatMap(one -> Stream.of(
                                one.functions().stream().map(Symbols.CFunction::name),
                                one.constants().stream().map(Symbols.Constant::name),
                                one.callbacks().stream().map(Symbols.Callback::name))
                        .flatMap(Function.identity()))
                .collect(Collectors.toSet());
        for (String glob : symbols) {
            if (!new Selection(List.of(glob), false).takes(List.copyOf(found), false)) {
                throw new InputException("no function, constant or callback is named '" + glob + "'");
            }
        }
        return JavaGenerator.generate(predictions, naming);
    }
}
