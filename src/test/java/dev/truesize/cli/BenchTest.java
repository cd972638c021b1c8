package dev.truesize.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.verify.Contenders;
import java.util.List;
import org.junit.jupiter.api.Test;

class BenchTest {
    @Test
    void reportsARatioForEachRaceAndTimesRealAnswers() {
        assertThat(Truesize.objects(
                        Truesize.run("bench", "--format", "json").exits(0).json(), "races"))
                .hasSize(3)
                .allSatisfy(race ->
                        assertThat(race.get("ratio").getAsDouble()).isPositive().isFinite());
        List<Long> sizes = Tools.with(toolchain -> {
            Contenders sides = new Contenders(toolchain);
            return List.of(
                    sides.sizeByHarness(),
                    sides.layoutByModel().size(),
                    Contenders.layoutByJdk().byteSize());
        });
        assertThat(sizes).containsOnly(48L);
    }
}
