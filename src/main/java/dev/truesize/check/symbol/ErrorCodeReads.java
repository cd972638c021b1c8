package dev.truesize.check.symbol;

import dev.truesize.binding.JavaSignature;
import dev.truesize.check.finding.Finding;
import java.util.Map;
import java.util.Optional;

/** Warns of a call that reads the error code of an earlier one. Between the two the JVM may run code that changes it. */
final class ErrorCodeReads {
    /** The functions of C libraries that read an error code, each with FFM's name for that code. */
    private static final Map<String, String> CODES = Map.of(
            "__errno_location", "errno",
            "__error", "errno",
            "__errno", "errno",
            "_errno", "errno",
            "_get_errno", "errno",
            "perror", "errno",
            "GetLastError", "GetLastError",
            "WSAGetLastError", "WSAGetLastError");

    private ErrorCodeReads() {}

    static Optional<Finding> of(String symbol, JavaSignature.Style style) {
        String code = CODES.get(symbol);
        // In an interface JNA answers GetLastError itself, with the code that it saved.
        if (code == null || (style == JavaSignature.Style.JNA && symbol.equals("GetLastError"))) {
            return Optional.empty();
        }
        String cure =
                switch (style) {
                    case FFM -> "Link the call that fails with Linker.Option.captureCallState(\"" + code + "\")";
                    case JNA, JNA_DIRECT -> "Use Native.getLastError()";
                    case JNR -> "Use Runtime.getLastError()";
                    case LWJGL -> "Use a method that takes a buffer for the code";
                };
        return Optional.of(new Finding(
                null,
                Finding.Grade.STALE_ERRNO,
                "the JVM may have changed the error code before this second call reads it. " + cure));
    }
}
