package dev.truesize.cli;

import dev.truesize.verify.Verdict;

/** The exit codes that scripts rely on. */
public final class ExitCode {
    static final int HELD = 0;
    static final int MISMATCH = 1;
    static final int BAD_INPUT = 2;
    static final int MISSING_TOOL = 3;

    /** As a shell reports a program that SIGINT ended. */
    static final int INTERRUPTED = 130;

    private ExitCode() {}

    public static int of(Verdict verdict) {
        return verdict.mismatched() > 0 ? MISMATCH : verdict.lacksRequiredEvidence() ? MISSING_TOOL : HELD;
    }
}
