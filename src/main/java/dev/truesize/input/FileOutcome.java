package dev.truesize.input;

/** What came of reading one source file for one target. */
public sealed interface FileOutcome permits SourceFile, FileOutcome.Refusal {
    /**
     * The file does not compile.
     *
     * @param missingInclude whether a header was not found, which may hold for some targets only
     */
    record Refusal(String message, boolean missingInclude) implements FileOutcome {}
}
