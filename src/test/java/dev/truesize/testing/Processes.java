package dev.truesize.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Looks only at processes that a test's own programs listed. */
public final class Processes {
    private static final int POLLS = 200;
    private static final Duration PAUSE = Duration.ofMillis(50);

    private Processes() {}

    /** Takes a file of process ids, one to a line, if there is one. A killed process takes a moment to go. */
    public static void assertEnded(Path ids) {
        List<ProcessHandle> listed = Files.exists(ids)
                ? Tools.read(ids)
                        .lines()
                        .flatMap(id -> ProcessHandle.of(Long.parseLong(id)).stream())
                        .toList()
                : List.of();
        for (int poll = 0; poll < POLLS && listed.stream().anyMatch(Processes::isRunning); poll++) {
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        List<ProcessHandle> left = listed.stream().filter(Processes::isRunning).toList();
        left.forEach(ProcessHandle::destroyForcibly);
        assertThat(left).as("processes that outlived the run").isEmpty();
    }

    /** A process that has ended, but that no parent has waited for, counts as alive and has no command. */
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}
