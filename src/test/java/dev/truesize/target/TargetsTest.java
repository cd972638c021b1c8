package dev.truesize.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truesize.model.InputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetsTest {
    @ParameterizedTest
    @CsvSource({
        "aarch64-apple-darwin23.1.0, arm64-macos",
        "AMD64-Linux, x86_64-linux",
        "x86_64-unknown-linux-gnu, x86_64-linux",
        "linux/arm64, arm64-linux",
        "arm64-apple-ios17.0, arm64-ios",
        "x86_64-w64-mingw32, x86_64-mingw",
        "x86_64-pc-windows-gnu, x86_64-mingw",
        "x86_64-pc-windows-msvc, x86_64-windows",
        "arm-linux-gnueabihf, armv7-linux",
        "i686-linux-gnu, i386-linux"
    })
    void triplesAndSynonyms(String written, String name) {
        assertThat(Targets.named(written).name()).isEqualTo(name);
    }

    @Test
    void everyTargetIsFoundByItsNameAndItsTriple() {
        for (Target target : Targets.ALL) {
            assertThat(List.of(Targets.named(target.name()), Targets.named(target.triple())))
                    .containsOnly(target);
        }
    }

    @Test
    void aMistypedNameSuggestsTheNearest() {
        assertThatThrownBy(() -> Targets.named("arm64-macso")).hasMessageContaining("Did you mean 'arm64-macos'?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x86_64-linux-gnux32", "x86_64-linux-android", "powerpc64-linux-gnu", "armv7-windows", ""})
    void aTargetWithOtherRulesIsRefused(String name) {
        assertThatThrownBy(() -> Targets.named(name)).isInstanceOf(InputException.class);
    }
}
