package dev.truesize.diff;

import dev.truesize.compare.Baseline;
import dev.truesize.diff.grade.Sides;
import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.input.Purpose;
import dev.truesize.input.ReadRequest;
import dev.truesize.layout.Prediction;
import dev.truesize.model.InputException;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Selection;
import dev.truesize.predict.PredictionRequest;
import dev.truesize.predict.Predictor;
import dev.truesize.read.Intake;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Toolchain;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives one side's types for a target, from a baseline or from files. */
sealed interface SideReader {

    /** One side on one target. The prediction is null for a baseline. */
    record Read(Sides.Side side, @Nullable Prediction prediction, Consumer<Account> enterLosses) {}

    static SideReader of(Operand operand, Toolchain toolchain, Consumer<String> progress) {
        return switch (operand) {
            case Operand.Stored stored -> new OfBaseline(stored);
            case Operand.Files files -> OfFiles.open(files.request(), toolchain, progress);
        };
    }

    /** The only targets that the side has; empty if it can be read for any. */
    List<Target> fixedTargets();

    /** The targets that the side speaks for. */
    List<Target> impliedTargets();

    /** With {@code withEmbedded}, each type has the members of its embedded types too, as an early baseline has. */
    Read read(Target target, boolean withEmbedded);

    /** A reader of the headers that the source includes too; empty if this one leaves nothing out. */
    Optional<SideReader> widened();

    /** Reads a baseline. */
    record OfBaseline(Operand.Stored stored) implements SideReader {
        @Override
        public List<Target> fixedTargets() {
            return stored.baseline().knownTargets();
        }

        @Override
        public List<Target> impliedTargets() {
            return fixedTargets();
        }

        @Override
        public Read read(Target target, boolean withEmbedded) {
            Baseline baseline = stored.baseline();
            Baseline.OnTarget types = baseline.targets().get(target.name());
            if (types == null) {
                throw new InputException(stored.name() + ": holds nothing for " + target + ", only for "
                        + String.join(", ", baseline.targets().keySet()));
            }
            return new Read(Sides.Side.of(types, baseline.version()), null, account -> {
                types.skipped()
                        .forEach((name, reason) ->
                                account.omitted(Item.of(Item.Kind.FILE, name), target, Account.Origin.FOUND, reason));
                if (baseline.version() < Baseline.VERSION) {
                    account.omitted(
                            Item.of(
                                    Item.Kind.FIGURES,
                                    "alignments, the types of members, virtual functions, enums and typedefs"
                                            + (baseline.version() == 1 ? ", and the members of embedded types" : "")),
                            null,
                            Account.Origin.FOUND,
                            "version " + baseline.version() + " of a baseline lacks them; write " + stored.name()
                                    + " again with audit --write-baseline");
                }
            });
        }

        @Override
        public Optional<SideReader> widened() {
            return Optional.empty();
        }
    }

    /** Reads source or compiled files. */
    record OfFiles(PredictionRequest request, Predictor predictor, Toolchain toolchain, Consumer<String> progress)
            implements SideReader {

        /** Named types are chosen after pairing, as a partner may have another name. The names still instantiate templates. */
        static OfFiles open(PredictionRequest request, Toolchain toolchain, Consumer<String> progress) {
            ReadRequest source = request.source();
            List<String> globs = source.selection().globs();
            PredictionRequest wide = globs.isEmpty()
                    ? request
                    : request.withSource(source.withSelection(new Selection(
                            Stream.concat(globs.stream(), Stream.of("*")).toList(), false)));
            return new OfFiles(wide, new Predictor(wide, Purpose.COMPARING, toolchain, progress), toolchain, progress);
        }

        @Override
        public List<Target> fixedTargets() {
            return predictor.reader().readsSource() ? List.of() : impliedTargets();
        }

        @Override
        public List<Target> impliedTargets() {
            return predictor.reader().impliedTargets();
        }

        @Override
        public Read read(Target target, boolean withEmbedded) {
            Reading reading = predictor.reader().read(target);
            Prediction prediction = predictor.predictLayouts(reading);
            Baseline.OnTarget types = withEmbedded
                    ? Baseline.OnTarget.of(prediction, Baseline.VERSION)
                    : Baseline.OnTarget.shallow(prediction);
            // The types that were lost are among the side's own, and are entered only if they count.
            Reading losses = reading.withDeclarations(new Declarations(
                    List.of(), List.of(), prediction.declarations().unread()));
            return new Read(
                    Sides.Side.of(types, Baseline.VERSION),
                    prediction,
                    account -> new Intake(request.source(), account).enterReference(losses, Set.of()));
        }

        @Override
        public Optional<SideReader> widened() {
            ReadRequest source = request.source();
            return predictor.reader().readsSource() && !source.selection().reachesIncludes()
                    ? Optional.of(open(request.withSource(source.withSelection(Selection.ALL)), toolchain, progress))
                    : Optional.empty();
        }
    }
}
