package dev.truesize.verify.expect;

import static java.util.Objects.requireNonNull;

import dev.truesize.evidence.Comparison;
import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Quantity;
import dev.truesize.witness.Testimony;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a witness measured into evidence, by comparing it with the prediction.
 *
 * @param namedAllocator the profile that the user asked for; null to detect one
 */
public record Judge(TargetExpectations expected, @Nullable String namedAllocator) {

    /** A witness that compared nothing has not passed, and counts as skipped. */
    public Evidence judge(EvidenceKind kind, Testimony testimony) {
        return switch (testimony) {
            case Testimony.Absent absent -> new Evidence.Skipped(kind, absent.reason());
            case Testimony.Given given -> {
                Evidence.Ran ran = compare(kind, given);
                yield ran.types().isEmpty() && ran.blocks() == null
                        ? new Evidence.Skipped(
                                kind,
                                ran.notes().isEmpty()
                                        ? "there was nothing for it to compare"
                                        : String.join("; ", ran.notes()))
                        : ran;
            }
        };
    }

    private Evidence.Ran compare(EvidenceKind kind, Testimony.Given given) {
        Heap blocks = given.answers().heap();
        HeapCheck heap = blocks.blocks().isEmpty()
                ? null
                : new HeapCheck(blocks, expected.questions().target(), namedAllocator);
        List<Evidence.OfType> types = new ArrayList<>();
        Set<String> notes = new LinkedHashSet<>(given.notes());
        for (Expectation expectation : expected.expectations()) {
            Figures answered = given.answers().files().get(expectation.key());
            if (answered != null) {
                Figures measured = kind == EvidenceKind.RECORDED ? underTodaysNames(answered, expectation) : answered;
                compare(expectation, measured, heap)
                        .forEach((name, comparison) -> requireNonNull(
                                        expectation.types().get(name))
                                .forEach(type -> types.add(new Evidence.OfType(type, comparison))));
                notes.addAll(expectation.notes());
            }
        }
        if (heap != null) {
            notes.addAll(heap.notes());
        }
        return new Evidence.Ran(
                kind,
                given.witness(),
                types,
                heap == null ? null : heap.everyBlock(),
                List.copyOf(notes),
                given.portable());
    }

    /** The first release called every C++ class a struct. */
    private static Figures underTodaysNames(Figures recorded, Expectation expectation) {
        Figures renamed = new Figures();
        recorded.forEach((figure, value) -> {
            String asClass = figure.type().replaceFirst("^struct ", "class ");
            renamed.put(
                    expectation.types().containsKey(figure.type())
                                    || !expectation.types().containsKey(asClass)
                            ? figure
                            : new Figure(asClass, figure.member(), figure.quantity()),
                    value);
        });
        return renamed;
    }

    private static Map<String, Comparison> compare(
            Expectation expectation, Figures measured, @Nullable HeapCheck heap) {
        expectation.diagnosis().accept(measured);
        Map<String, Comparison> byType = expectation.figures().byTypeAgainst(measured);
        if (heap != null) {
            heap.blocksOfTypes(expectation.requests(), measured)
                    .forEach((type, block) -> byType.merge(type, block, Comparison::plus));
        }
        expectation.optional().stream()
                .filter(type -> measured.get(Figure.of(type, Quantity.SIZE)) == null)
                .forEach(byType::remove);
        return byType;
    }
}
