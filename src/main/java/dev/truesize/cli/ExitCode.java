package dev.truesize.cli;

import dev.truesize.evidence.Verdict;

/** The exit codes that scripts rely on. */
public final class ExitCode {
    static final int HELD = 0;
    static final int MISMATCH = 1;
    static final int BAD_INPUT = 2;

    /** A tool is missing or broken, or something that had to be compared was not. */
    static final int INCOMPLETE = 3;

    static final int BUG = 4;

    /** As a shell reports a program that SIGINT ended. */
    static final int INTERRUPTED = 130;

    private ExitCode() {}

    public static int of(Verdict verdict) {
        return switch (verdict.outcome()) {
            case OK -> HELD;
            case FAILED -> MISMATCH;
            case INCOMPLETE -> INCOMPLETE;
        };
    }
}
