package dev.truesize.generate;

import dev.truesize.input.Input;
import dev.truesize.layout.Prediction;
import dev.truesize.model.InputException;
import dev.truesize.model.declared.ProjectFiles;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.Symbols;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.predict.Predictor;
import dev.truesize.target.Os;
import dev.truesize.toolchain.Toolchain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What to write Java for. With no type or symbol named, that is all that the files themselves declare.
 *
 * @param symbols globs for functions, constants, variables and callbacks, which reach included headers too
 * @param also included headers, or folders of them, that count as named files
 */
public record GenerateRequest(
        PredictionRequest subject, List<String> symbols, List<Path> also, JavaGenerator.Settings settings) {
    public JavaGenerator.Generated run(Toolchain toolchain, Consumer<String> progress) {
        Selection types = subject.source().selection().withProject(alsoOwn());
        IncludedFunctions included = new IncludedFunctions(new Selection(symbols, false));
        Selection selection = symbols.isEmpty() && !types.globs().isEmpty() ? types : types.withSymbols(included);
        List<Prediction> predictions = new Predictor(
                        subject.withSource(subject.source().withSelection(selection)), toolchain, progress)
                .predict().stream().map(Prediction::forBindings).toList();
        predictions.forEach(this::requireKnownCompiler);
        Set<String> callable = names(
                predictions,
                one -> Stream.concat(
                        one.functions().stream().map(Symbols.CFunction::name),
                        SymbolClasses.callbacksOf(one).map(Symbols.Callback::name)));
        Set<String> found = names(predictions, one -> one.constants().stream().map(Symbols.Constant::name));
        found.addAll(callable);
        requireMatches(symbols, found, "no function, constant, variable or callback is named '%s'");
        requireMatches(
                settings.capturing(),
                callable,
                "--capture-errno names '%s', and no function or callback of that name is generated");

        JavaGenerator.Generated generated = JavaGenerator.generate(predictions, settings);
        List<String> hint = symbols.isEmpty()
                ? included.hint(callable, namedFiles(), generated.sources().isEmpty())
                : List.of();
        if (generated.sources().isEmpty()) {
            throw new InputException(Stream.concat(
                            Stream.of(
                                    "nothing to generate: no struct, union, function, variable or constant that Java can use is defined here. --type, --symbol and --also reach included headers"),
                            new GenerateReport(generated.withNotes(hint), null).warnings().stream())
                    .collect(Collectors.joining("\n")));
        }
        return generated.withNotes(hint);
    }

    private ProjectFiles alsoOwn() {
        for (Path path : also) {
            if (!Files.exists(path)) {
                throw new InputException("--also " + path + ": no such file or folder");
            }
        }
        return new ProjectFiles(
                also.stream()
                        .map(path -> path.toAbsolutePath().normalize().toString())
                        .toList(),
                List.of());
    }

    private List<Path> namedFiles() {
        return subject.source().inputs().stream()
                .flatMap(input -> input instanceof Input.AtPath(Path path) ? Stream.of(path) : Stream.empty())
                .toList();
    }

    private void requireKnownCompiler(Prediction prediction) {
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

    private static Set<String> names(List<Prediction> predictions, Function<Symbols, Stream<String>> kind) {
        return predictions.stream()
                .flatMap(prediction -> kind.apply(prediction.declarations().symbols()))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static void requireMatches(List<String> globs, Set<String> names, String complaint) {
        for (String glob : globs) {
            if (!new Selection(List.of(glob), false).takes(List.copyOf(names), false)) {
                throw new InputException(complaint.replace("%s", glob));
            }
        }
    }
}
