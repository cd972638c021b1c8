package dev.truesize.check;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.check.request.Pair;
import dev.truesize.check.struct.LayoutComparison;
import dev.truesize.ffm.FfmLayouts;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.layout.Layouts;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.declared.Declarations;
import dev.truesize.target.Abi;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.verify.random.RandomRecords;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.SequenceLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Breaks correct layouts in the ways that people do, with and without names on the members. */
class MutationTest {
    private static final Layouts LAYOUTS = new Layouts(Abi.of(Targets.ARM64_MACOS));
    private static final List<CType> TYPES = List.of(
            Scalar.SIGNED_CHAR,
            Scalar.SHORT,
            Scalar.INT,
            Scalar.LONG,
            Scalar.FLOAT,
            Scalar.DOUBLE,
            CType.Pointer.PLAIN,
            CType.ArrayOf.sized(Scalar.SHORT, 3));

    private static boolean fails(List<MemoryLayout> members, NamedRecord record) {
        MemoryLayout java = MemoryLayout.structLayout(
                members.stream().map(MutationTest::unaligned).toArray(MemoryLayout[]::new));
        return LayoutComparison.compare(JavaLayout.of(java), record, LAYOUTS, Pair.of("A#B", record.name()))
                .failed();
    }

    private static MemoryLayout unaligned(MemoryLayout member) {
        MemoryLayout loose = member instanceof SequenceLayout array
                ? MemoryLayout.sequenceLayout(
                        array.elementCount(), array.elementLayout().withByteAlignment(1))
                : member.withByteAlignment(1);
        return member.name().map(loose::withName).orElse(loose);
    }

    private static List<MemoryLayout> changed(List<MemoryLayout> members, Consumer<List<MemoryLayout>> change) {
        List<MemoryLayout> copy = new ArrayList<>(members);
        change.accept(copy);
        return copy;
    }

    @Property(tries = 500, seed = "20260104")
    void everyMutationIsCaught(@ForAll long seed, @ForAll boolean named) {
        Random random = new Random(seed);
        List<Field> fields = IntStream.range(0, 2 + random.nextInt(6))
                .mapToObj(i -> Field.of("m" + i, TYPES.get(random.nextInt(TYPES.size()))))
                .toList();
        NamedRecord record = NamedRecord.of(
                "struct s",
                new RecordType(RecordType.Kind.STRUCT, "s", fields, RecordType.Attributes.NONE),
                new Location("s.h", 1));
        List<MemoryLayout> right = new FfmLayouts(LAYOUTS)
                .of(record).memberLayouts().stream()
                        .map(member -> named ? member : member.withoutName())
                        .toList();
        assertThat(fails(right, record)).isFalse();

        for (int i = 0; i < right.size(); i++) {
            int at = i;
            MemoryLayout member = right.get(at);
            if (member instanceof PaddingLayout) {
                boolean last = at == right.size() - 1;
                assertThat(fails(changed(right, list -> list.remove(at)), record))
                        .as("dropping padding %s of %s", at, right)
                        .isTrue();
                assertThat(fails(changed(right, list -> Collections.swap(list, at, at - 1)), record))
                        .as("shifting into padding %s of %s, last %s", at, right, last)
                        .isTrue();
                continue;
            }
            if (member.byteSize() < 8) {
                MemoryLayout wide = member.name().map(JAVA_LONG::withName).orElse(JAVA_LONG);
                assertThat(fails(changed(right, list -> list.set(at, wide)), record))
                        .as("widening %s of %s", at, right)
                        .isTrue();
            }
            for (int j = 0; j < at; j++) {
                int other = j;
                if (!(right.get(j) instanceof PaddingLayout)
                        && (named
                                || JavaLayout.of(member).element().kind()
                                        != JavaLayout.of(right.get(j)).element().kind())) {
                    assertThat(fails(changed(right, list -> Collections.swap(list, at, other)), record))
                            .as("swapping %s and %s of %s", at, j, right)
                            .isTrue();
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rightLayoutsOfRandomRecordsRaiseNothing(boolean named) {
        Declarations declarations = Tools.declarations(
                new RandomRecords(11, LAYOUTS.target(), Tools.dialect()).source(1500), LAYOUTS.target());
        Layouts layouts = new Layouts(LAYOUTS.abi());
        for (NamedRecord record : declarations.records()) {
            JavaLayout java = JavaLayout.of(new FfmLayouts(layouts).of(record));
            assertThat(LayoutComparison.compare(
                                    named ? java : withoutNames(java), record, layouts, Pair.of("A#B", record.name()))
                            .findings())
                    .as("%s", CSyntax.define(record.record()))
                    .isEmpty();
        }
    }

    private static JavaLayout withoutNames(JavaLayout java) {
        return new JavaLayout(
                java.kind(),
                null,
                java.size(),
                java.align(),
                java.carrier(),
                java.reversed(),
                java.count(),
                java.members().stream().map(MutationTest::withoutNames).toList());
    }
}
