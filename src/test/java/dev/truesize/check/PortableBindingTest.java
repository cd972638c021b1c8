package dev.truesize.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shapes that generated code has pass a strict check, and their wrong or unreadable neighbours do not. */
class PortableBindingTest {
    private static final String TARGET = "x86_64-linux";

    @TempDir
    Path folder;

    @Test
    void aHelperThatNothingCallsIsOnlyListedIfOtherCodeCould() {
        SmallBinding binding = SmallBinding.ofFfm(folder, "int one(void);", """
                static final MethodHandle ONE = link("one", of(JAVA_INT));
                static MethodHandle unused(FunctionDescriptor type) { return link("one", type); }
                public static MethodHandle offered(FunctionDescriptor type) { return link("one", type); }
                static MethodHandle referenced(FunctionDescriptor type) { return link("one", type); }
                static java.util.function.Function<FunctionDescriptor, MethodHandle> maker() { return Api::referenced; }
                """);

        assertThat(binding.check(TARGET, "--strict", "--format", "json")
                        .exits(3)
                        .out())
                .contains("Api#offered")
                .containsAnyOf("Api#referenced", "Api#maker")
                .doesNotContain("Api#unused");
    }

    @Test
    void aNullDescriptorIsNoBindingUnlessItCanBeSetLater() {
        SmallBinding binding = SmallBinding.ofFfm(folder, "int one(void);", """
                static final MethodHandle ONE = link("one", of(JAVA_INT));
                static final FunctionDescriptor NEVER = null;
                static FunctionDescriptor notYet;
                static void absent() { link("one", NEVER); }
                static void later() { link("one", notYet); }
                """);

        assertThat(binding.check(TARGET, "--strict", "--format", "json")
                        .exits(3)
                        .out())
                .contains("Api#later")
                .doesNotContain("Api#absent");
    }

    @Test
    void aCallThroughAPointerAndAnEscapedNameAreCompared() {
        SmallBinding binding = SmallBinding.ofFfm(folder, "typedef int (*api)(long); enum { class = 1 };", """
                static final int class_ = 2;
                static class Invoke { static final MethodHandle HANDLE = Linker.nativeLinker().downcallHandle(of(JAVA_INT, JAVA_DOUBLE)); }
                """);

        assertThat(binding.findings(TARGET))
                .containsExactlyInAnyOrder("Api#class_ error wrong value", "Api$Invoke#HANDLE error wrong kind");
    }
}
