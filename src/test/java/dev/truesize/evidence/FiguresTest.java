package dev.truesize.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.model.Range;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FiguresTest {
    private static Figures ofMembers(IntStream numbers) {
        Figures figures = new Figures();
        numbers.forEach(i -> figures.putMember("s", "m" + i, 8L * i, OptionalLong.of(8)));
        return figures;
    }

    /** A type with many figures is indexed, and one with few is searched. */
    @ParameterizedTest
    @ValueSource(ints = {3, 24, 25, 500})
    void theOrderOfAnswersDoesNotMatterAndEachMissingOrWrongOneDoes(int count) {
        Figures predicted = ofMembers(IntStream.range(0, count));
        Figures measured = ofMembers(IntStream.range(1, count).map(i -> count - i));
        Figure wrong = new Figure("s", "m2", Quantity.BIT_SIZE);
        measured.put(wrong, 9);

        assertThat(predicted.byTypeAgainst(measured).get("s"))
                .isEqualTo(new Comparison(
                        2 * count,
                        List.of(
                                new Mismatch(new Figure("s", "m0", Quantity.BIT_OFFSET), Range.of(0), null, null),
                                new Mismatch(new Figure("s", "m0", Quantity.BIT_SIZE), Range.of(8), null, null),
                                new Mismatch(wrong, Range.of(8), 9L, null))));
    }

    @Test
    void aTypeThatWasNotMeasuredDiffersInEveryFigure() {
        assertThat(ofMembers(IntStream.range(0, 2))
                        .byTypeAgainst(new Figures())
                        .get("s")
                        .mismatches())
                .hasSize(4);
    }
}
