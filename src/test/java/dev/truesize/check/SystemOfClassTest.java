package dev.truesize.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Targets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The names are those of jnr-constants and jnr-posix. */
class SystemOfClassTest {
    @ParameterizedTest
    @CsvSource({
        "jnr.constants.platform.linux.Errno, x86_64-linux, true",
        "jnr.constants.platform.linux.mips64el.Errno, x86_64-linux, false",
        "jnr.constants.platform.linux.loongarch64.Signal, arm64-linux, false",
        "jnr.constants.platform.linux.powerpc64.Fcntl, x86_64-linux, false",
        "jnr.constants.platform.linux.powerpc64.Fcntl, ppc64le-linux, true",
        "jnr.posix.DragonFlyPasswd, x86_64-linux, false"
    })
    void aClassIsComparedOnlyOnTheSystemAndProcessorThatItNames(String className, String target, boolean fits) {
        assertThat(SystemOfClass.fits(className, Targets.named(target))).isEqualTo(fits);
    }
}
