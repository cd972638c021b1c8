package dev.truesize.malloc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocatorsTest {
    private static Allocator named(String name) {
        return Allocators.named(name, Targets.X86_64_LINUX);
    }

    @Test
    void everyClassInTheTableFromLibmallocHoldsAtBothEnds() {
        List<List<String>> rows = Tools.table("size-classes.tsv");
        assertThat(rows).hasSize(946);
        for (List<String> row : rows) {
            Allocator allocator = named(row.get(0));
            long from = Long.parseLong(row.get(1));
            assertThat(allocator.blockSize(from))
                    .as("%s", row)
                    .isEqualTo(allocator.blockSize(Long.parseLong(row.get(2))))
                    .isEqualTo(Long.parseLong(row.get(3)));
            assertThat(allocator.blockBelow(from)).as("%s", row).isEqualTo(Math.max(0, from - 1));
        }
    }

    @Test
    void everyPublishedBlockSizeHolds() {
        List<List<String>> rows = Tools.table("published-observations.tsv").stream()
                .filter(row -> row.get(0).startsWith("malloc_") && row.get(1).matches("\\d+"))
                .toList();
        assertThat(rows).hasSizeGreaterThan(55);
        for (List<String> row : rows) {
            Allocator allocator = named(row.get(5).replaceAll(".*\\((.*)\\).*", "$1"));
            assertThat(allocator.blockSize(Long.parseLong(row.get(1))))
                    .as("%s", row)
                    .isEqualTo(Long.parseLong(row.get(2)));
        }
    }

    /** Blocks that libmalloc's code and glibc 2.36 handed out, some after a larger one was freed. */
    @ParameterizedTest
    @CsvSource({
        "xzone, 2097153, 3145728",
        "magazine-mac-arm64, 8388609, 12582912",
        "magazine-mac-intel, 32769, 65536",
        "glibc, 1048576, 1052656",
        "glibc, 1048576, 1048584",
        "glibc, 200000, 200688"
    })
    void aBlockThatDependsOnHistoryIsWithinTheRange(String name, long request, long measured) {
        assertThat(named(name).block(request).contains(measured)).isTrue();
        assertThat(named(name).block(request).isExact()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "xzone, 2097152",
        "magazine-mac-rosetta, 8388608",
        "magazine-mac-intel, 32768",
        "magazine-ios, 99999999",
        "glibc, 120000"
    })
    void upToTheLimitOfReuseThePredictionIsExact(String name, long request) {
        assertThat(named(name).block(request).isExact()).isTrue();
    }

    @Test
    void eachAppleProfileIsDetectedFromItsTable() {
        Map<String, List<List<String>>> tables =
                Tools.table("size-classes.tsv").stream().collect(Collectors.groupingBy(List::getFirst));
        tables.forEach((name, rows) -> {
            LongUnaryOperator goodSize = request -> rows.stream()
                    .filter(row -> Long.parseLong(row.get(1)) <= request && request <= Long.parseLong(row.get(2)))
                    .mapToLong(row -> Long.parseLong(row.get(3)))
                    .findFirst()
                    .orElseThrow();
            Target target =
                    name.contains("rosetta") || name.contains("intel") ? Targets.X86_64_MACOS : Targets.ARM64_MACOS;
            assertThat(Allocators.detect(_ -> 0, goodSize, target, 16384).map(Allocator::name))
                    .contains(name);
        });
    }

    @Test
    void anAllocatorThatDoesNotRoundIsUnknown() {
        assertThat(Allocators.detect(request -> request, null, Targets.X86_64_LINUX, 4096))
                .isEmpty();
    }

    @Property(seed = "1", tries = 500)
    void aBlockHoldsItsRequestAndIsItsOwnClass(@ForAll @LongRange(max = Allocator.MAX_REQUEST / 2) long request) {
        for (Allocator allocator : Allocators.all(Targets.I386_LINUX, 4096)) {
            long block = allocator.blockSize(request);
            assertThat(block)
                    .isBetween(request, allocator.largestBlockSize(request))
                    .isEqualTo(allocator.blockSize(block));
        }
    }
}
