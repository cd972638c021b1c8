package dev.truesize.check.calls;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Effort;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the rules for calls to reality: random C functions, bound rightly and wrongly, are called on this machine. */
@SuppressWarnings("restricted")
class RealCallsTest {
    private static final long SEED = Long.getLong("truesize.seed", 20261229);
    private static final int CALLS = Effort.of(150, 400);
    private static final int ROUNDS = Effort.of(1, 3);
    private static final int MAX_VALUES = 4;

    @TempDir
    Path folder;

    static Stream<Arguments> binders() {
        return LongStream.range(SEED, SEED + ROUNDS)
                .boxed()
                .flatMap(seed -> Stream.of(
                                new FfmBinder(),
                                new JnaBinder(false),
                                new JnrBinder(false),
                                new JnaBinder(true),
                                new JnrBinder(true))
                        .limit(Effort.of(3, 5))
                        .map(binder -> Arguments.of(binder, seed)));
    }

    @ParameterizedTest
    @MethodSource("binders")
    void wrongValuesAreReportedAndRightBindingsAreClean(Binder binder, long seed) throws Exception {
        List<Call> calls = IntStream.range(0, CALLS)
                .mapToObj(new RandomCalls(new Random(seed), binder)::next)
                .toList();
        Path header = Tools.write(folder.resolve("calls.h"), CLibrary.header(calls));
        Path library = folder.resolve(System.mapLibraryName("calls"));
        // Only optimised code relies on the caller to extend a narrow value.
        Tools.clang(
                Tools.HOST,
                "-O1",
                "-shared",
                "-fPIC",
                "-o",
                library,
                Tools.write(folder.resolve("calls.c"), CLibrary.source(calls)));
        Tools.write(folder.resolve("src/Api.java"), binder.source(calls, library));
        List<Path> classPath = new ArrayList<>(binder.jars());
        classPath.add(Tools.javac(folder.resolve("src"), "-cp", joined(classPath)));

        JsonObject report = Truesize.run("check", header, "-cp", joined(classPath), "--format", "json")
                .exits(1)
                .json();

        assertThat(Truesize.objects(report, "functions").stream()
                        .map(one -> one.get("type").getAsString()))
                .containsAll(calls.stream().map(Call::name).toList());
        Map<Integer, List<JsonObject>> findings = Truesize.objects(report, "findings").stream()
                .collect(Collectors.groupingBy(finding ->
                        Integer.valueOf(finding.get("type").getAsString().replaceAll("\\D", ""))));
        List<String> misjudged = new ArrayList<>();
        int failing = 0;
        try (URLClassLoader loader = loaderOf(classPath)) {
            Caller caller = new Caller(binder, loader, SymbolLookup.libraryLookup(library, Arena.global()));
            for (Call call : calls) {
                List<JsonObject> found = findings.getOrDefault(call.number(), List.of());
                boolean ordinaryArrive =
                        caller.delivers(call, i -> call.c().members().get(i) == CNumber.BOOL ? 1 : 3 + 2 * i);
                boolean allArrive = ordinaryArrive
                        && caller.delivers(call, i -> call.c().members().get(i).extreme);
                boolean isError = found.stream()
                        .anyMatch(
                                finding -> finding.get("severity").getAsString().equals("error"));
                if ((call.isRight() && !(allArrive && found.isEmpty()))
                        || (!allArrive && found.isEmpty())
                        || (!ordinaryArrive && !isError && !mayPackByHand(call))) {
                    misjudged.add("%s: ordinary values arrive: %s, all arrive: %s, found %s"
                            .formatted(call, ordinaryArrive, allArrive, found));
                }
                failing += allArrive ? 0 : 1;
            }
        }
        assertThat(misjudged).as(String.join("\n", misjudged)).isEmpty();
        assertThat(failing).isGreaterThan(CALLS / 5);
        assertThat(calls.stream().filter(Call::isRight)).hasSizeGreaterThan(CALLS / 5);
    }

    /** An integer for a struct of integers, or the reverse, works if Java shifts the members into place. This test does not. */
    private static boolean mayPackByHand(Call call) {
        return call.c().form().isStruct() != call.java().form().isStruct()
                && call.c().form().isPointer() == call.java().form().isPointer()
                && call.c().members().stream().noneMatch(CNumber::isFloating)
                && call.java().members().stream()
                        .noneMatch(member -> member == Primitive.FLOAT || member == Primitive.DOUBLE);
    }

    private record Caller(Binder binder, ClassLoader loader, SymbolLookup library) {
        /** Whether the other side gets these values. A call that throws delivers none. */
        boolean delivers(Call call, IntToDoubleFunction valueOf) {
            double[] values = IntStream.range(0, MAX_VALUES)
                    .mapToDouble(i -> i < call.count() ? valueOf.applyAsDouble(i) : 0)
                    .toArray();
            List<Primitive> java = call.java().members();
            List<Object> boxed = IntStream.range(0, java.size())
                    .mapToObj(i -> java.get(i).box(values[i]))
                    .toList();
            if (call.role().javaGives()
                    && IntStream.range(0, java.size()).anyMatch(i -> !Primitive.means(boxed.get(i), values[i]))) {
                // Java's type cannot hold the value, so no call can send it.
                return true;
            }
            global("given").copyFrom(MemorySegment.ofArray(values));
            MemorySegment seen = global("seen").fill((byte) -1);
            List<Object> received;
            try {
                received = binder.call(loader, call, boxed);
            } catch (Throwable refusal) {
                if (call.isRight()) {
                    throw new AssertionError(call + " threw", refusal);
                }
                return false;
            }
            return IntStream.range(0, call.count())
                    .allMatch(i -> call.role().javaGives()
                            ? isSame(call, i, values[i], seen.getAtIndex(JAVA_DOUBLE, i))
                            : i < received.size() && Primitive.means(received.get(i), values[i]));
        }

        /** In any C type but {@code bool}, every value but zero is true. */
        private static boolean isSame(Call call, int index, double sent, double seen) {
            List<Primitive> java = call.java().members();
            boolean isTruth = index < java.size()
                    && java.get(index) == Primitive.BOOLEAN
                    && call.c().members().get(index) != CNumber.BOOL;
            return isTruth ? !Double.isNaN(seen) && (sent != 0) == (seen != 0) : sent == seen;
        }

        private MemorySegment global(String name) {
            return library.findOrThrow(name + "_at")
                    .reinterpret(ADDRESS.byteSize())
                    .get(ADDRESS, 0)
                    .reinterpret(MAX_VALUES * JAVA_DOUBLE.byteSize());
        }
    }

    private static String joined(List<Path> paths) {
        return paths.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }

    private static URLClassLoader loaderOf(List<Path> classPath) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (Path entry : classPath) {
            urls.add(entry.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new));
    }
}
