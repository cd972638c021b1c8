package dev.truesize.profile;

import dev.truesize.heap.HeapRecording;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Foreground;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.ToolException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One run of a program under the recorder. */
record RecordedRun(HeapRecording recording, int exitCode) {
    private static final int ENDED_BY_SIGNAL = 128;
    private static final int LAST_SIGNAL = 64;

    /** HUP, INT, PIPE and TERM, by which a program is asked to stop. They have these numbers on every system. */
    private static final Set<Integer> STOP_SIGNALS = Set.of(1, 2, 13, 15);

    static RecordedRun of(List<String> command, Toolchain toolchain) {
        Host host = toolchain.host();
        Path file = toolchain.workspace().write("recording", RecordingFile.start());
        Map<String, String> environment = new HashMap<>(preloading(toolchain.recorder(), host));
        environment.put("TRUESIZE_RECORDING", file.toString());
        int exitCode = Foreground.run(command, environment, toolchain.workspace());
        return new RecordedRun(
                RecordingFile.read(file)
                        .orElseThrow(() -> new ToolException("the recorder could not enter " + command.getFirst()
                                + ", which ended with exit code " + exitCode + ". " + whyNotEntered(host))),
                exitCode);
    }

    private static String whyNotEntered(Host host) {
        return host.isMac()
                ? "macOS preloads nothing into its own programs, shells included, or into those with the hardened runtime"
                : "Nothing is preloaded into a program that is static, set-user-ID, or built for another processor or C library, and AddressSanitizer refuses it";
    }

    /** The recorder goes before an allocator that the user preloads. {@code LD_PRELOAD} cannot hold a space. */
    private static Map<String, String> preloading(Path recorder, Host host) {
        Map<String, String> first = host.isMac()
                ? Map.of("DYLD_INSERT_LIBRARIES", recorder.toString())
                : recorder.toString().contains(" ")
                        ? Map.of(
                                "LD_PRELOAD",
                                String.valueOf(recorder.getFileName()),
                                "LD_LIBRARY_PATH",
                                String.valueOf(recorder.getParent()))
                        : Map.of("LD_PRELOAD", recorder.toString());
        return first.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        one -> one.getValue()
                                + host.variable(one.getKey())
                                        .map(rest -> ":" + rest)
                                        .orElse("")));
    }

    /** Why the recording may not be that of the whole run; empty if the program ended, or was stopped, in good order. */
    Optional<String> whyCutShort() {
        int signal = exitCode - ENDED_BY_SIGNAL;
        if (recording.ending() != HeapRecording.Ending.UNSEEN || STOP_SIGNALS.contains(signal)) {
            return Optional.empty();
        }
        return Optional.of(
                signal > 0 && signal <= LAST_SIGNAL
                        ? "the program crashed or was killed, with signal " + signal
                        : "the recorder did not see the program end. It may have called exec on a program that is static or set-user-ID, or with an environment that drops the recorder");
    }
}
