package dev.truesize.toolchain;

/** A tool that the job needs is missing, crashed or hung. */
public final class ToolException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    public ToolException(String message) {
        super(message);
    }

    public ToolException(String message, Throwable cause) {
        super(message, cause);
    }
}
