package dev.truesize.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RandomCrossCheckTest {
    @TempDir
    Path folder;

    private static Truesize.Run random(int seed, Object... more) {
        return Truesize.run(
                "verify", "--random", 40, "--seed", seed, "--target", "arm64-ios", "--format", "json", List.of(more));
    }

    @Test
    void oneSeedGivesOneResult() {
        assertThat(random(3).exits(0).out())
                .isEqualTo(random(3).out())
                .isNotEqualTo(random(4).out());
    }

    @Test
    void aDisagreementIsShrunkToADeclarationThatStillShowsIt() {
        Path packing = Tools.clangWith(folder, "-fpack-struct=4");
        String minimal =
                random(1, "--cc", packing).exits(1).target(0).get("minimal").getAsString();
        assertThat(minimal.lines().count()).as(minimal).isLessThanOrEqualTo(6);
        Truesize.pipe(minimal, "verify", "-", "--target", "arm64-ios", "--cc", packing)
                .exits(1);
        Truesize.pipe(minimal, "verify", "-", "--target", "arm64-ios").exits(0);
    }

    @Test
    void aHierarchyIsShrunkToTheIvarThatMatters() {
        String source =
                "@interface A : NSObject {\n    int a;\n    char b[3] __attribute__((packed));\n}\n@end\n@interface B : A\n@end\n@implementation A\n@end\n";
        assertThat(Shrinker.shrink(source, cut -> cut.contains("char b") && cut.contains("@interface A")))
                .isEqualTo("@interface A : NSObject {\n    char b;\n}\n@end\n");
    }

    @Test
    void gccCanBeTheWitness() {
        Tools.needLinux();
        Truesize.Run run = Truesize.run(
                        "verify",
                        "--target",
                        Tools.HOST,
                        "--target",
                        "arm64-macos",
                        "--cc",
                        Tools.program("gcc"),
                        "--type",
                        "struct *",
                        "--format",
                        "json")
                .exits(3);
        assertThat(run.evidence(0, "compiled").get("witness").getAsString()).startsWith("gcc");
        assertThat(run.evidence(1, "compiled").get("reason").getAsString())
                .contains("does not compile for arm64-macos");
    }
}
