package dev.truesize.toolchain.process;

/** A tool that the job needs is missing, crashed or hung. */
public sealed class ToolException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    /** The tool ran out of time or memory, which says more about its input than about the tool. */
    public static final class OverLimit extends ToolException {
        private static final long serialVersionUID = 1;

        OverLimit(String message) {
            super(message);
        }
    }

    public ToolException(String message) {
        super(message);
    }

    public ToolException(String message, Throwable cause) {
        super(message, cause);
    }
}
