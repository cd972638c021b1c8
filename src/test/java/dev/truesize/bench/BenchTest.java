package dev.truesize.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.util.List;
import org.junit.jupiter.api.Test;

class BenchTest {
    @Test
    void reportsARatioForEachRaceAndTimesRealAnswers() {
        assertThat(Truesize.objects(
                        Truesize.run("bench", "--format", "json").exits(0).json(), "races"))
                .hasSize(3)
                .allSatisfy(timing -> assertThat(timing.get("ratio").getAsDouble())
                        .isPositive()
                        .isFinite());
        List<Long> sizes = Tools.with(toolchain -> {
            Workloads sides = new Workloads(toolchain);
            return List.of(
                    sides.sizeByHarness(),
                    sides.layoutByModel().size(),
                    Workloads.layoutByJdk().byteSize());
        });
        assertThat(sizes).containsOnly(48L);
    }
}
