package dev.truesize.profile;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times {@code profile} against heaptrack, and a recorded program against itself. Each round runs every job once. */
public final class HeapProfilers {
    private static final Pattern HEAPTRACK_PEAK = Pattern.compile("peak heap memory consumption: ([\\d.]+)([BKMG])");
    private static final Pattern HEAPTRACK_CALLS = Pattern.compile("calls to allocation functions: (\\d+)");

    private final Workspace workspace;
    private final Toolchain toolchain;
    private final String truesize;
    private final int rounds;

    private record Run(double seconds, String output) {}

    private HeapProfilers(Workspace workspace, String truesize, int rounds) {
        this.workspace = workspace;
        this.toolchain = new Toolchain(workspace, Map.of());
        this.truesize = truesize;
        this.rounds = rounds;
    }

    /** Takes the launcher, the number of rounds, the path of heap.c, and optionally a command to measure in its place. */
    public static void main(String[] args) throws IOException {
        try (Workspace workspace = new Workspace(Host.current(), Duration.ofMinutes(10))) {
            HeapProfilers benchmark = new HeapProfilers(workspace, args[0], Integer.parseInt(args[1]));
            System.out.println(
                    "| Program | Allocations | Alone | Recorded, ratio | `profile` | heaptrack | Ratio | Peak, ratio |");
            System.out.println("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
            if (args.length > 3) {
                benchmark.compare(args[3], Stream.of(args).skip(3).toList());
            } else {
                benchmark.onOwnProgram(args[2]);
            }
        }
    }

    private void onOwnProgram(String source) throws IOException {
        String program = workspace.newFile("heap").toString();
        // heaptrack loads libstdc++, which allocates 71 KiB. Linking it gives both tools the same heap.
        run(
                Map.of(),
                List.of(
                        toolchain.clang().executable().toString(),
                        "-O2",
                        "-g",
                        "-pthread",
                        source,
                        "-lsqlite3",
                        "-Wl,--no-as-needed",
                        "-lstdc++",
                        "-o",
                        program));
        for (String work : List.of("sqlite", "churn")) {
            compare(work + ", 1 thread", List.of(program, work, "1", "1000"));
            compare(work + ", 2 threads", List.of(program, work, "2", "1000"));
        }
        for (String length : List.of("1000", "10000")) {
            List<String> command = List.of(program, "churn", "1", length);
            System.out.printf(
                    "The recorder's memory, churn of %s rounds: %,d KiB%n",
                    length,
                    Long.parseLong(recorded(command).output().strip())
                            - Long.parseLong(run(Map.of(), command).output().strip()));
        }
    }

    private void compare(String name, List<String> command) throws IOException {
        List<Double> alone = new ArrayList<>();
        List<Double> recorded = new ArrayList<>();
        List<Double> whole = new ArrayList<>();
        List<Double> peer = new ArrayList<>();
        Path report = workspace.newFile("profile.json");
        String peersReport = "";
        for (int round = 0; round < rounds; round++) {
            alone.add(run(Map.of(), command).seconds());
            recorded.add(recorded(command).seconds());
            whole.add(run(
                            Map.of(),
                            before(
                                    command,
                                    truesize,
                                    "profile",
                                    "--format",
                                    "json",
                                    "--output",
                                    report.toString(),
                                    "--"))
                    .seconds());
            Path trace = workspace.newFile("trace");
            Run tracing = run(Map.of(), before(command, "heaptrack", "-o", trace.toString()));
            Run printing = run(
                    Map.of(),
                    List.of(
                            "heaptrack_print",
                            Host.entries(trace.resolveSibling(""), "trace")
                                    .getFirst()
                                    .toString()));
            peer.add(tracing.seconds() + printing.seconds());
            peersReport = printing.output();
        }
        JsonObject profile = JsonParser.parseString(Files.readString(report)).getAsJsonObject();
        MatchResult peak =
                HEAPTRACK_PEAK.matcher(peersReport).results().findFirst().orElseThrow();
        System.out.printf(
                "| %s | %,d | %.2f s | %.2f | %.2f s | %.2f s | %.2f | %.3f |%n",
                name,
                Long.parseLong(HEAPTRACK_CALLS
                        .matcher(peersReport)
                        .results()
                        .toList()
                        .getLast()
                        .group(1)),
                median(alone),
                median(recorded) / median(alone),
                median(whole),
                median(peer),
                median(whole) / median(peer),
                profile.get("requestedBytes").getAsLong()
                        / (Double.parseDouble(peak.group(1)) * Math.pow(1000, "BKMG".indexOf(peak.group(2)))));
    }

    private Run recorded(List<String> command) {
        Path file = workspace.write("recording", RecordingFile.start());
        Run run = run(
                Map.of("LD_PRELOAD", toolchain.recorder().toString(), "TRUESIZE_RECORDING", file.toString()), command);
        if (RecordingFile.read(file).isEmpty()) {
            throw new IllegalStateException(command + " was not recorded");
        }
        return run;
    }

    private static Run run(Map<String, String> environment, List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        try {
            long start = System.nanoTime();
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command + " failed: " + output);
            }
            return new Run((System.nanoTime() - start) / 1e9, output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> before(List<String> command, String... words) {
        return Stream.concat(Stream.of(words), command.stream()).toList();
    }

    private static double median(List<Double> samples) {
        return samples.stream().sorted().toList().get(samples.size() / 2);
    }
}
