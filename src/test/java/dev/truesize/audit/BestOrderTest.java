package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.advice.Advice;
import dev.truesize.advice.Saving;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Prediction;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.declared.Declarations;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Effort;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.verify.random.RandomRecords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BestOrderTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "arm64-macos, 1000",
        "x86_64-windows, 300",
        "i386-linux, 300",
        "arm64_32-watchos, 300",
        "x86_64-mingw, 300"
    })
    void equalsBruteForce(String name, int thoroughCount) {
        int count = Effort.of(thoroughCount / 10, thoroughCount);
        Target target = Targets.named(name);
        RandomRecords random = new RandomRecords(11, target, Tools.dialect());
        Layouts layouts = new Layouts(Abi.of(target));
        int improved = 0;
        for (int done = 0; done < count; ) {
            RecordType record = random.next();
            Advice advice = Audit.of(
                            List.of(Prediction.of(
                                    layouts.abi(),
                                    null,
                                    new Declarations(
                                            List.of(NamedRecord.of("r", record, new Location("r.h", 1))),
                                            List.of(),
                                            List.of()))),
                            null,
                            List.of())
                    .ranked()
                    .getFirst();
            if (advice.search() == Advice.Search.MINIMAL && record.fields().size() > 2) {
                Saving saving = advice.savings().getFirst();
                int movable = record.fields().size()
                        - (isOpenEnded(record.fields().getLast().type()) ? 1 : 0);
                assertThat(saving.best().size())
                        .as(CSyntax.define(record))
                        .isEqualTo(smallest(record, new ArrayList<>(record.fields()), 0, movable, layouts));
                improved += saving.size() > 0 ? 1 : 0;
                done++;
            }
            assertThat(advice.search()).isNotEqualTo(Advice.Search.BOUND_NOT_MET);
        }
        assertThat(improved).isGreaterThan(count / 6);
    }

    @Test
    void everySuggestionCompilesToItsSizeOnAllTargets() {
        List<Target> targets = List.of(Targets.ARM64_MACOS, Targets.X86_64_LINUX, Targets.ARM64_LINUX);
        String source = new RandomRecords(12, Targets.ARM64_MACOS, Tools.dialect()).source(400);
        Truesize.Run audit = Truesize.pipe(
                        source,
                        "audit",
                        "-",
                        "--format",
                        "json",
                        targets.stream().map(target -> "--target=" + target).toList())
                .exits(0);
        for (int i = 0; i < targets.size(); i++) {
            List<JsonObject> changed = Truesize.objects(audit.target(i), "types").stream()
                    .filter(type -> type.has("declaration"))
                    .toList();
            assertThat(changed)
                    .hasSizeGreaterThan(50)
                    .allMatch(type -> type.get("sizeSaved").getAsInt() >= 0);
            String checks = changed.stream()
                    .map(type -> "void check_%s(void) {\n%s\n_Static_assert(sizeof(%s) == %s, \"\");\n}\n"
                            .formatted(
                                    changed.indexOf(type),
                                    type.get("declaration").getAsString(),
                                    type.get("name").getAsString(),
                                    type.get("bestSize")))
                    .collect(Collectors.joining());
            Tools.clang(
                    targets.get(i), "-w", "-fsyntax-only", Tools.write(folder.resolve("checks.c"), source + checks));
        }
    }

    @Test
    void explicitIvarsBeatTheCompilersOrder() {
        String root = """
    __attribute__((objc_root_class)) @interface NSObject { Class isa; } @end
    struct three { char c[3]; };
    struct nine { char c[9]; };
    @interface Box : NSObject
    @property(nonatomic) struct nine a;
    @property(nonatomic) double b;
    @property(nonatomic) struct three c;
    @property(nonatomic) char d;
    @end
    """;
        JsonObject box = Truesize.pipe(
                        root + "@implementation Box @end", "audit", "-", "--target", "arm64-macos", "--format", "json")
                .exits(0)
                .type("Box");
        assertThat(box.get("cautions").toString()).contains("sorts synthesized ivars by size");
        Path object = folder.resolve("box.o");
        Tools.clang(
                Targets.ARM64_MACOS,
                "-c",
                Tools.write(
                        folder.resolve("box.m"), root + box.get("declaration").getAsString() + "\n@end\n"),
                "-o",
                object);
        assertThat(Truesize.run("show", object, "--format", "json")
                        .type("Box")
                        .get("instanceSize")
                        .getAsInt())
                .isEqualTo(box.get("bestInstanceSize").getAsInt())
                .isEqualTo(32)
                .isLessThan(box.get("instanceSize").getAsInt());
    }

    @Test
    void movesFewMembersAndRespectsWhatMustStay() {
        Truesize.Run audit = Truesize.pipe(
                        """
            struct one { char a; long b, c, d, e; char f; };
            struct open { char a; long b; char c; char data[]; };
            struct __attribute__((packed)) wire { char a; long b __attribute__((aligned(8))); char c; };
            struct wide { %s };
            struct stuck { %s };
            """.formatted(members("char c%d; long l%1$d;"), members("_Alignas(16) char c%d[%1$d];")),
                        "audit",
                        "-",
                        "--target",
                        "arm64-macos",
                        "--format",
                        "json")
                .exits(0);
        assertThat(audit.type("struct one").getAsJsonArray("moved")).hasSize(1);
        assertThat(audit.type("struct open").get("bestOrder").toString()).endsWith("\"data\"]");
        assertThat(audit.type("struct wire").get("search").getAsString()).isEqualTo("packed");
        assertThat(audit.type("struct wire").has("declaration")).isFalse();
        assertThat(audit.type("struct wide").get("bestSize").getAsInt()).isEqualTo(40 * 9);
        assertThat(audit.type("struct wide").get("search").getAsString()).isEqualTo("minimal");
        assertThat(audit.type("struct stuck").get("search").getAsString()).isEqualTo("bound-not-met");
    }

    private static String members(String pattern) {
        return IntStream.rangeClosed(1, 40).mapToObj(pattern::formatted).collect(Collectors.joining(" "));
    }

    private static long smallest(RecordType record, List<Field> fields, int from, int movable, Layouts layouts) {
        long least =
                from >= movable ? layouts.ofCandidate(record.withFields(fields)).size() : Long.MAX_VALUE;
        for (int i = from; i < movable; i++) {
            Collections.swap(fields, from, i);
            least = Math.min(least, smallest(record, fields, from + 1, movable, layouts));
            Collections.swap(fields, from, i);
        }
        return least;
    }

    private static boolean isOpenEnded(CType type) {
        return switch (type.unaliased()) {
            case CType.ArrayOf array -> array.length() == 0;
            case RecordType inner ->
                inner.fields().reversed().stream()
                        .limit(inner.isUnion() ? Long.MAX_VALUE : 1)
                        .anyMatch(field -> isOpenEnded(field.type()));
            default -> false;
        };
    }
}
