package dev.truesize.benchmarks;

import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Workspace;
import dev.truesize.verify.random.Dialect;
import dev.truesize.verify.random.RandomRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times whole runs of truesize and of its peers. Each round runs every job once, so that all see the same machine. */
public final class WholeProcess {
    private static final int PROJECT_FILES = 100;

    private final Workspace workspace;
    private final List<Job> jobs = new ArrayList<>();

    /** Commands that run one after another, the exit codes that they may give, and their samples. */
    private record Job(
            List<List<String>> commands, Set<Integer> exitCodes, List<Double> seconds, List<Double> mebibytes) {
        double time() {
            return median(seconds);
        }

        double memory() {
            return median(mebibytes);
        }
    }

    private record Comparison(String work, Job own, String against, Job peer) {}

    private WholeProcess(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Takes the launcher, {@code binary} or {@code diff}, the number of rounds and the files; or the launcher, the large header, the number
     * of rounds, the smaller number of random records, and the checkout.
     */
    public static void main(String[] args) {
        try (Workspace workspace = new Workspace(Host.current(), Duration.ofMinutes(10))) {
            WholeProcess benchmark = new WholeProcess(workspace);
            int rounds = Integer.parseInt(args[2]);
            System.out.println(
                    "| Work | Time | Peak memory | Against | Time | Peak memory | Time ratio |\n| --- | ---: | ---: | --- | ---: | ---: | ---: |");
            if (args[1].equals("diff")) {
                benchmark.report(List.of(benchmark.onTwoVersions(args[0], args[3], args[4])), rounds);
                return;
            }
            if (args[1].equals("binary")) {
                benchmark.report(
                        Stream.of(args)
                                .skip(3)
                                .map(file -> benchmark.onABinary(args[0], file))
                                .toList(),
                        rounds);
                return;
            }
            benchmark.report(benchmark.againstPeers(args[0], args[1]), rounds);
            benchmark.report(
                    benchmark.onAProject(args[0], Math.min(PROJECT_FILES, Integer.parseInt(args[3]) / 10)),
                    Math.ceilDiv(rounds, 5));
            benchmark.report(benchmark.onJnaPlatform(args[0], Path.of(args[4])), Math.ceilDiv(rounds, 5));
            benchmark.report(benchmark.onSwiftLint(args[0]), rounds);
            benchmark.report(benchmark.atTenTimesTheSize(args[0], Integer.parseInt(args[3])), Math.ceilDiv(rounds, 5));
        }
    }

    private List<Comparison> againstPeers(String truesize, String large) {
        String clang = new Toolchain(workspace, Map.of()).clang().executable().toString();
        String small = workspace
                .write("point.h", "struct point { char tag; double x; int y; };\n")
                .toString();
        String object = workspace.newFile("large.o").toString();
        Job show = job(truesize, "show", "--all", "--format", "json", large, "-D_GNU_SOURCE");
        Job pahole = job(List.of(
                List.of(
                        "gcc",
                        "-w",
                        "-g",
                        "-fno-eliminate-unused-debug-types",
                        "-D_GNU_SOURCE",
                        "-xc",
                        "-c",
                        large,
                        "-o",
                        object),
                List.of("pahole", object)));
        return List.of(
                new Comparison(
                        "`show`, one struct",
                        job(truesize, "show", small),
                        "`clang -fsyntax-only`",
                        job(clang, "-fsyntax-only", small)),
                new Comparison("`show --all --format json`", show, "gcc, then pahole", pahole),
                new Comparison(
                        "`audit --all`", job(truesize, "audit", "--all", large, "-D_GNU_SOURCE"), "that `show`", show),
                new Comparison(
                        "`verify --all`, executed",
                        job(verify(truesize, large)),
                        "`clang -fsyntax-only`",
                        job(clang, "-fsyntax-only", "-D_GNU_SOURCE", large)));
    }

    /** abidiff adds 4 to its exit code for a change, and 8 for one that is incompatible. */
    private Comparison onTwoVersions(String truesize, String before, String after) {
        return new Comparison(
                "`diff`, " + Path.of(before).getFileName() + " against "
                        + Path.of(after).getFileName(),
                job(List.of(List.of(truesize, "diff", before, after)), Set.of(0, 1)),
                "`abidiff --leaf-changes-only`",
                job(List.of(List.of("abidiff", "--leaf-changes-only", before, after)), Set.of(0, 4, 12)));
    }

    private Comparison onABinary(String truesize, String file) {
        String threads = "-j" + Runtime.getRuntime().availableProcessors();
        return new Comparison(
                "`show --format json`, " + Path.of(file).getFileName(),
                job(truesize, "show", "--format", "json", file),
                "`pahole " + threads + " -F dwarf`",
                job("pahole", threads, "-F", "dwarf", file));
    }

    /** Each file imports GNUstep's Foundation, as an app's import Apple's. clang gets every core, as truesize does. */
    private List<Comparison> onAProject(String truesize, int files) {
        String clang = new Toolchain(workspace, Map.of()).clang().executable().toString();
        Path folder = workspace.newFile("project");
        for (int i = 0; i < files; i++) {
            Toolchain.writeFile(
                    folder.resolve("Item" + i + ".h"),
                    "#import <Foundation/Foundation.h>\n@interface Item%s : NSObject { BOOL seen; NSRange range; NSString *name; } @end\n"
                            .formatted(i));
            Toolchain.writeFile(
                    folder.resolve("Item" + i + ".m"),
                    "#import \"Item%s.h\"\n@implementation Item%1$s\n- (NSUInteger)length { return [name length]; }\n@end\n"
                            .formatted(i));
        }
        Path runtime = Path.of(workspace.ask(clang, "-print-libgcc-file-name").orElseThrow())
                .resolveSibling("include");
        List<String> flags =
                List.of("-fobjc-runtime=gcc", "-isystem", "/usr/include/GNUstep", "-idirafter", runtime.toString());
        Path sources = workspace.write(
                "sources",
                IntStream.range(0, files)
                        .mapToObj(i -> folder.resolve("Item" + i + ".m") + "\n")
                        .collect(Collectors.joining()));
        return List.of(new Comparison(
                "`audit`, a project of %s classes".formatted(files),
                job(List.of(Stream.concat(Stream.of(truesize, "audit", folder.toString(), "--"), flags.stream())
                        .toList())),
                "`clang -fsyntax-only` on each `.m`",
                job(List.of(Stream.concat(
                                Stream.of(
                                        "xargs",
                                        "-a",
                                        sources.toString(),
                                        "-d",
                                        "\n",
                                        "-n1",
                                        "-P" + Runtime.getRuntime().availableProcessors(),
                                        clang,
                                        "-fsyntax-only",
                                        "-w"),
                                flags.stream())
                        .toList()))));
    }

    private List<Comparison> onJnaPlatform(String truesize, Path root) {
        String header = root.resolve("examples/win.h").toString();
        return List.of(new Comparison(
                "`check`, jna-platform against `windows.h`",
                job(
                        truesize,
                        "check",
                        header,
                        "--target",
                        "x86_64-windows",
                        "--write-baseline",
                        workspace.newFile("known.json").toString(),
                        "-cp",
                        root.resolve("target/corpus/jna.jar") + ":" + root.resolve("target/corpus/jna-platform.jar")),
                "`clang -fsyntax-only`",
                job(
                        new Toolchain(workspace, Map.of()).clang().executable().toString(),
                        "--target=x86_64-w64-windows-gnu",
                        "-idirafter",
                        "/usr/share/mingw-w64/include",
                        "-fsyntax-only",
                        header)));
    }

    /** npm fetches a program that Apple's compiler built, with some 2,000 Swift types. */
    private List<Comparison> onSwiftLint(String truesize) {
        String header = workspace
                .write("one.h", "struct point { char tag; double x; int y; };\n")
                .toString();
        Path folder = Path.of(header).getParent();
        String tarball = workspace
                .run(List.of(
                        "npm", "pack", "--silent", "--pack-destination", folder.toString(), "@expo/swiftlint@0.57.1"))
                .output()
                .strip();
        String member = "package/bin/darwin-arm64/swiftlint";
        workspace.run(List.of("tar", "xzf", folder.resolve(tarball).toString(), "-C", folder.toString(), member));
        Job oneStruct = job(truesize, "show", header);
        return Stream.of("show", "audit")
                .map(command -> new Comparison(
                        "`" + command + "`, SwiftLint's Swift types",
                        job(truesize, command, folder.resolve(member).toString()),
                        "`show`, one struct",
                        oneStruct))
                .toList();
    }

    private List<Comparison> atTenTimesTheSize(String truesize, int count) {
        String few = randomHeader(count);
        String many = randomHeader(10 * count);
        return List.of(
                new Comparison(
                        "`show`, %,d records".formatted(10 * count),
                        job(truesize, "show", many),
                        "%,d records".formatted(count),
                        job(truesize, "show", few)),
                new Comparison(
                        "`verify`, %,d records".formatted(10 * count),
                        job(verify(truesize, many)),
                        "%,d records".formatted(count),
                        job(verify(truesize, few))),
                new Comparison(
                        "`verify`, one struct of %,d members".formatted(12 * count),
                        job(verify(truesize, wideHeader(12 * count))),
                        "%,d members".formatted(12 * count / 10),
                        job(verify(truesize, wideHeader(12 * count / 10)))),
                new Comparison(
                        "`show`, a C++ hierarchy %,d deep".formatted(count / 5),
                        job(truesize, "show", hierarchy(count / 5)),
                        "%,d deep".formatted(count / 50),
                        job(truesize, "show", hierarchy(count / 50))));
    }

    private String hierarchy(int depth) {
        return workspace
                .write(
                        "deep.cpp",
                        IntStream.range(1, depth)
                                .mapToObj(i -> "struct C%s : C%s { int a%1$s; char b%1$s; };\n".formatted(i, i - 1))
                                .collect(Collectors.joining("", "struct C0 { virtual ~C0(); char c; };\n", "")))
                .toString();
    }

    private String wideHeader(int members) {
        return workspace
                .write(
                        "wide.h",
                        IntStream.range(0, members)
                                .mapToObj(i -> (i % 2 == 0 ? "char m" : "int m") + i + ";\n")
                                .collect(Collectors.joining("", "struct wide {\n", "};\n")))
                .toString();
    }

    private String randomHeader(int count) {
        return workspace
                .write("random.h", new RandomRecords(1, workspace.host().target(), Dialect.CLANG).source(count))
                .toString();
    }

    private String[] verify(String truesize, String header) {
        return new String[] {
            truesize,
            "verify",
            "--all",
            header,
            "-D_GNU_SOURCE",
            "--require",
            "executed",
            "--target",
            workspace.host().target().name()
        };
    }

    private Job job(String... command) {
        return job(List.of(List.of(command)));
    }

    private Job job(List<List<String>> commands) {
        return job(commands, Set.of(0));
    }

    private Job job(List<List<String>> commands, Set<Integer> exitCodes) {
        jobs.add(new Job(commands, exitCodes, new ArrayList<>(), new ArrayList<>()));
        return jobs.getLast();
    }

    private void report(List<Comparison> comparisons, int rounds) {
        for (int round = 0; round < rounds; round++) {
            jobs.forEach(this::sample);
        }
        jobs.clear();
        for (Comparison one : comparisons) {
            System.out.printf(
                    "| %s | %.3f s | %.0f MiB | %s | %.3f s | %.0f MiB | %.2f |%n",
                    one.work(),
                    one.own().time(),
                    one.own().memory(),
                    one.against(),
                    one.peer().time(),
                    one.peer().memory(),
                    one.own().time() / one.peer().time());
        }
    }

    /** GNU time gives the peak of the largest process. Output goes to no pipe, whose reader would take a core. */
    private void sample(Job job) {
        long start = System.nanoTime();
        double peak = 0;
        for (List<String> command : job.commands()) {
            List<String> timed = Stream.concat(Stream.of("/usr/bin/time", "-f", "%M"), command.stream())
                    .toList();
            try {
                Path errors = workspace.newFile("errors");
                Process process = new ProcessBuilder(timed)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .redirectError(errors.toFile())
                        .start();
                if (!process.waitFor(Duration.ofMinutes(10)) || !job.exitCodes().contains(process.exitValue())) {
                    process.descendants().forEach(ProcessHandle::destroyForcibly);
                    throw new IllegalStateException(command + " failed: " + Files.readString(errors));
                }
                peak = Math.max(peak, Long.parseLong(Files.readAllLines(errors).getLast()) / 1024.0);
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
        job.seconds().add((System.nanoTime() - start) / 1e9);
        job.mebibytes().add(peak);
    }

    private static double median(List<Double> samples) {
        return samples.stream().sorted().toList().get(samples.size() / 2);
    }
}
