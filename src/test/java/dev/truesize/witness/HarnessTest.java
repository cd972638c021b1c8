package dev.truesize.witness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.evidence.Block;
import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Quantity;
import dev.truesize.layout.Layouts;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Range;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.objc.Ivar;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.model.objc.ObjCClassContents;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.AppleLibraries;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.Execution;
import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.UserFiles;
import dev.truesize.witness.harness.Harness;
import dev.truesize.witness.harness.HarnessMain;
import dev.truesize.witness.harness.TableCompiler;
import dev.truesize.witness.live.DynamicLinker;
import dev.truesize.witness.live.LiveHeap;
import dev.truesize.witness.live.LiveObjCRuntime;
import dev.truesize.witness.question.FileQuestions;
import dev.truesize.witness.question.ObjCClassQuestion;
import dev.truesize.witness.question.RecordQuestion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HarnessTest {
    private static final List<String> STRICT = List.of("-Wall", "-Wextra", "-Werror");

    @TempDir
    Path folder;

    static List<Path> nativeSources() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("native"))) {
            return files.filter(file -> file.toString().matches(".*\\.[ch]")
                            && !file.startsWith("native/stand-in")
                            && !file.startsWith("native/parser")
                            && !file.startsWith("native/recorder"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("nativeSources")
    void nativeCodeHasNoWarningsOnThisHostOrAgainstApplesHeaders(Path source) {
        Tools.needAppleHeaders();
        for (Target target : List.of(Tools.HOST, Targets.ARM64_MACOS)) {
            assertThat(Tools.clang(
                            target,
                            "-Wall",
                            "-Wextra",
                            "-Werror",
                            "-DTRUESIZE_CHECK_SIGNATURES",
                            "-fsyntax-only",
                            "-idirafter",
                            target.os().isApple() ? "native" : Tools.gnuObjCHeaders(),
                            "-xc",
                            source))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"arm64-macos, 0x0100000c", "x86_64-macos, 0x01000007"})
    void theMacHarnessCompilesAndLinksAgainstApplesHeaders(String name, int cpuType) {
        Tools.needAppleHeaders();
        Target target = Targets.named(name);
        byte[] program = Tools.with(toolchain -> {
            WitnessCompiler compiler = WitnessCompiler.standard(toolchain);
            Unit unit = Unit.of("t.h", "#include <sys/stat.h>\n", List.of(), toolchain);
            RecordQuestion stat = new RecordQuestion(
                    "struct stat",
                    "struct stat",
                    List.of(new RecordQuestion.Member("st_size", RecordQuestion.Kind.ORDINARY)));
            Path table = new TableCompiler(compiler, toolchain)
                    .compile(new FileQuestions(
                            new Compilation(unit, target, toolchain.headers(target)),
                            Abi.of(target),
                            "d",
                            List.of(stat),
                            List.of(),
                            List.of(),
                            Map.of(),
                            null))
                    .object();
            List<String> inputs = new ArrayList<>(STRICT);
            inputs.add(table.toString());
            SystemHeaders.zigLibc(toolchain.host())
                    .filter(_ -> !toolchain.host().isMac())
                    .ifPresent(libc -> inputs.add("-L" + libc.resolve("darwin")));
            return UserFiles.bytes(new Harness(target, compiler, new Execution.Possible(List.of(), null), toolchain)
                    .link(new HarnessMain().heap().records("d", 0), inputs));
        });
        ByteBuffer header = ByteBuffer.wrap(program).order(ByteOrder.LITTLE_ENDIAN);
        assertThat(List.of(header.getInt(0), header.getInt(4), header.getInt(12)))
                .as("magic, CPU and MH_EXECUTE")
                .containsExactly(0xfeedfacf, cpuType, 2);
        assertThat(new String(program, UTF_8))
                .contains("_malloc_size", "_malloc_good_size", "_calloc", "libSystem.B.dylib");
    }

    @ParameterizedTest
    @ValueSource(strings = {"arm64-macos", "x86_64-macos"})
    void theObjectiveCHarnessLinksAgainstApplesHeaders(String name) {
        Tools.needAppleHeaders();
        Target target = Targets.named(name);
        Ivar isa = Ivar.of(Field.of("isa", CType.Pointer.PLAIN), Ivar.Origin.INTERFACE);
        List<ObjCClassQuestion> classes = List.of(
                new ObjCClassQuestion("NSObject", "a", new ObjCClassQuestion.Library(), List.of(isa)),
                new ObjCClassQuestion(
                        "Hiding",
                        "b",
                        new ObjCClassQuestion.Seen("NSObject"),
                        List.of(Ivar.of(Field.of("_hidden", Scalar.INT), Ivar.Origin.SYNTHESIZED))),
                new ObjCClassQuestion(
                        "Sliding",
                        "c",
                        new ObjCClassQuestion.PartlySeen("Hiding", "NSObject", 8),
                        List.of(Ivar.of(Field.of("_own", Scalar.SHORT), Ivar.Origin.EXTENSION))));
        byte[] program = Tools.with(toolchain -> {
            Harness witness = new Harness(
                    target, WitnessCompiler.standard(toolchain), new Execution.Possible(List.of(), null), toolchain);
            List<String> inputs = new ArrayList<>(witness.classInputs(classes));
            inputs.addAll(AppleLibraries.flags(folder));
            return UserFiles.bytes(witness.link(new HarnessMain().classes(classes, 0), inputs));
        });
        assertThat(new String(program, UTF_8))
                .contains(
                        "/usr/lib/libobjc.A.dylib",
                        "Foundation.framework",
                        "_class_getInstanceSize",
                        "_ivar_getOffset",
                        "_malloc_size",
                        "Truesize_Sliding")
                .doesNotContain("TruesizeView");
    }

    @Test
    void theLinkerRefusesALayoutFromAWrongRule() {
        // i386's rules put the double at 4, which no 64-bit host's linker takes.
        RecordType record = new RecordType(
                RecordType.Kind.STRUCT,
                "s",
                List.of(Field.of("c", Scalar.INT), Field.of("d", Scalar.DOUBLE)),
                RecordType.Attributes.NONE);
        Function<Target, Range> accepted = rules -> new FfmFigures(new Layouts(Abi.of(rules)), true)
                .measure(List.of(NamedRecord.of("struct s", record, new Location("t.h", 1))))
                .get(Figure.of("struct s", Quantity.ACCEPTED));
        assertThat(accepted.apply(Tools.HOST)).isEqualTo(Range.of(1));
        assertThat(accepted.apply(Targets.I386_LINUX)).isEqualTo(Range.of(0));
    }

    @Test
    void theRuntimeTellsWhereAClassEnds() {
        Tools.need(LiveObjCRuntime.of(Host.current()).isPresent(), "libobjc");
        LiveObjCRuntime runtime = LiveObjCRuntime.of(Host.current()).orElseThrow();
        Function<String, OptionalLong> sizeOf = name -> runtime.sizeOf(new ObjCClass(
                name, null, ObjCClass.External.FRAMEWORK, ObjCClassContents.UNKNOWN, new Location("x.h", 1), false));
        assertThat(sizeOf.apply(Host.current().isMac() ? "NSObject" : "Object")).hasValue(8);
        assertThat(sizeOf.apply("NoSuchClass")).isEmpty();
    }

    @Test
    void theLiveWitnessTakesDarwinsCallsWhereTheyExist() {
        Path library = folder.resolve("darwin-like.so");
        Tools.clang(
                Tools.HOST, "-shared", "-fPIC", "-fno-builtin", Tools.resource("quarters-allocator.c"), "-o", library);
        Heap heap = new LiveHeap(DynamicLinker.library(library.toString()).orElseThrow())
                .withSizeClasses()
                .measure(List.of(136L));
        assertThat(heap.blocks().get(136L)).isEqualTo(new Block(136, 160, 160, 16, 0));
        assertThat(heap.blocks().keySet()).contains(128L, 129L, 160L, 161L, 32768L, 32769L);
        assertThat(heap.detect(Targets.ARM64_MACOS).map(Allocator::name)).contains("xzone");
    }

    @Test
    void aProgramWithItsOwnMainAndUndefinedSymbolsIsExecuted() {
        String program =
                "#include <stdio.h>\nstruct s { int (*main)(void); char c; };\nint missing(void);\nint main(void) { return missing(); }";
        Truesize.Run run = Truesize.run(
                        "verify",
                        Tools.write(folder.resolve("program.c"), program),
                        "--target",
                        Tools.HOST,
                        "--require",
                        "executed,live",
                        "--format",
                        "json")
                .exits(0);
        assertThat(run.evidence(0, "executed").get("compared").getAsInt()).isGreaterThan(100);
    }

    @Test
    void aStructOfGigabytesIsPredictedButNeverAllocated() {
        Truesize.Run run = Truesize.pipe(
                        "struct big { char bytes[5000000000]; int flag : 1; long tail; };",
                        "verify",
                        "-",
                        "--target",
                        Tools.HOST,
                        "--require",
                        "executed",
                        "--format",
                        "json")
                .exits(0);
        assertThat(run.json().get("account").toString())
                .contains("the block of struct big", "was not allocated", "too large to put in an object file");
        assertThat(run.json().get("complete").getAsBoolean()).isFalse();
    }
}
