package dev.truesize.verify.expect;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Quantity;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.Range;
import dev.truesize.model.identity.Digest;
import dev.truesize.model.objc.ObjCClass;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the compiler should emit for the classes that one file implements: their figures before any sliding. */
final class ObjCEmittedExpectation {
    private ObjCEmittedExpectation() {}

    static Expectation of(Prediction prediction, boolean gnuRuntime) {
        List<ObjCClassLayout> implemented = prediction.classes().all().stream()
                .filter(layout -> layout.declaration().storage() instanceof ObjCClass.Declared declared
                        && declared.seen() != ObjCClass.Seen.ROOT_HEADER)
                .toList();
        Figures figures = new Figures();
        for (ObjCClassLayout layout : implemented) {
            if (!gnuRuntime) {
                figures.put(layout.name(), Quantity.INSTANCE_START, layout.compiledStart());
                figures.put(layout.name(), Quantity.EMITTED_SIZE, layout.compiledSize());
            }
            named(layout).forEach(ivar -> figures.put(offsetOf(ivar, layout), bits(ivar.byteOffset())));
        }
        String digest = Digest.ofClasses(
                "emitted",
                implemented.stream().map(ObjCClassLayout::declaration).toList());
        return new Expectation(
                digest,
                implemented.stream().collect(Collectors.toMap(ObjCClassLayout::name, Expectation::item)),
                figures,
                Map.of(),
                Set.of(),
                List.of(),
                measured -> implemented.forEach(layout -> markOverlaps(layout, measured)));
    }

    /** No layout rule lets two whole ivars share a byte, so there the compiler is wrong whatever the model says. */
    private static void markOverlaps(ObjCClassLayout layout, Figures measured) {
        named(layout).filter(ivar -> !ivar.field().isBitField()).forEach(ivar -> {
            Range at = measured.get(offsetOf(ivar, layout));
            if (at == null || at.min() == ivar.bitOffset()) {
                return;
            }
            for (ObjCClassLayout owner : layout.lineage()) {
                named(owner)
                        .filter(other -> !offsetOf(other, owner).equals(offsetOf(ivar, layout))
                                && Range.of(other.bitOffset()).equals(measured.get(offsetOf(other, owner))))
                        .filter(other -> other.bitOffset() < at.min() + ivar.bitSize() && at.min() < other.bitEnd())
                        .forEach(other -> measured.remark(
                                offsetOf(ivar, layout),
                                "overlapping ivars, a compiler fault: it shares its bytes with %s.%s"
                                        .formatted(owner.name(), other.field().label())));
            }
        });
    }

    private static Stream<FieldLayout> named(ObjCClassLayout layout) {
        return layout.ivars().stream()
                .map(ObjCClassLayout.Placed::compiled)
                .filter(ivar -> ivar.field().name() != null);
    }

    private static Figure offsetOf(FieldLayout ivar, ObjCClassLayout owner) {
        return new Figure(owner.name(), ivar.field().label(), Quantity.BIT_OFFSET);
    }
}
