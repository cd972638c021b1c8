package dev.truesize.testing;

/** How much a test repeats. {@code test.sh --thorough} asks for more, and adds the tests tagged "thorough". */
public final class Effort {
    private Effort() {}

    public static <T> T of(T byDefault, T whenThorough) {
        return Boolean.getBoolean("truesize.thorough") ? whenThorough : byDefault;
    }
}
