package dev.truesize.bench;

import static java.util.Objects.requireNonNull;

import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Quantity;
import dev.truesize.evidence.Recording;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.print.CSource;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Execution;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.WitnessCompiler;
import dev.truesize.toolchain.process.ToolException;
import dev.truesize.witness.harness.Harness;
import dev.truesize.witness.harness.StandaloneRecords;
import dev.truesize.witness.live.HostAllocator;
import dev.truesize.witness.live.LiveHeap;
import dev.truesize.witness.question.RecordQuestion;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.util.List;

/** The model and the native ways to the same answers, for {@code bench} and the JMH benchmarks to time. */
public final class Workloads {
    /** The same C on every 64-bit target, with three holes. */
    public static final RecordType RECORD = new RecordType(
            RecordType.Kind.STRUCT,
            "sample",
            List.of(
                    Field.of("a", Scalar.SIGNED_CHAR),
                    Field.of("b", Scalar.DOUBLE),
                    Field.of("c", Scalar.SHORT),
                    Field.of("d", Scalar.INT),
                    Field.of("e", CType.Pointer.PLAIN),
                    Field.of("f", Scalar.SIGNED_CHAR),
                    Field.of("g", Scalar.FLOAT),
                    Field.of("h", Scalar.LONG_LONG)),
            RecordType.Attributes.NONE);

    private static final int REQUESTS = 1024;

    private final Toolchain toolchain;
    private final Layouts layouts;
    private final Allocator allocator;
    private final LiveHeap heap;
    private int calls;

    public Workloads(Toolchain toolchain) {
        this.toolchain = toolchain;
        this.layouts = new Layouts(Abi.of(toolchain.host().target()));
        this.heap = LiveHeap.ofProcess(toolchain.host());
        this.allocator = HostAllocator.detected()
                .orElseThrow(() -> new ToolException(
                        "this process's allocator fits no profile, so there is no prediction to time"));
    }

    public Allocator allocator() {
        return allocator;
    }

    public long blockByModel() {
        return allocator.blockSize(nextRequest());
    }

    /** {@code calloc}, the size call and {@code free}. */
    public long blockByAllocator() {
        return heap.blockSizeOnce(nextRequest());
    }

    public RecordLayout layoutByModel() {
        return layouts.ofCandidate(RECORD);
    }

    /** The JDK has to be told where the holes are. */
    public static MemoryLayout layoutByJdk() {
        return MemoryLayout.structLayout(
                ValueLayout.JAVA_BYTE.withName("a"),
                MemoryLayout.paddingLayout(7),
                ValueLayout.JAVA_DOUBLE.withName("b"),
                ValueLayout.JAVA_SHORT.withName("c"),
                MemoryLayout.paddingLayout(2),
                ValueLayout.JAVA_INT.withName("d"),
                ValueLayout.ADDRESS.withName("e"),
                ValueLayout.JAVA_BYTE.withName("f"),
                MemoryLayout.paddingLayout(3),
                ValueLayout.JAVA_FLOAT.withName("g"),
                ValueLayout.JAVA_LONG.withName("h"));
    }

    /** Compiles, links and runs the harness, and returns the size that it prints. */
    public long sizeByHarness() {
        Target target = layouts.target();
        Execution execution = Execution.of(target, toolchain);
        if (!(execution instanceof Execution.Possible possible)) {
            throw new ToolException(execution.describe());
        }
        String name = CSyntax.spell(RECORD);
        RecordQuestion question = new RecordQuestion(
                name,
                name,
                RECORD.fields().stream()
                        .map(field -> new RecordQuestion.Member(field.label(), RecordQuestion.Kind.ORDINARY))
                        .toList());
        // Naming clang here spares the run that would ask for its version.
        WitnessCompiler clang = new WitnessCompiler(toolchain.clang().executable(), "clang", true, null);
        try {
            Recording recording = new Harness(target, clang, possible, toolchain)
                    .measure(
                            new StandaloneRecords(
                                    "sample", new CSource().define(RECORD).text(), List.of(question)),
                            null);
            return requireNonNull(
                            requireNonNull(recording.files().get("sample")).get(Figure.of(name, Quantity.SIZE)))
                    .min();
        } catch (Harness.CannotLink e) {
            throw new ToolException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Every size from 1 to 1024 in turn, scattered so that neither side sees a pattern. */
    private long nextRequest() {
        calls += 389;
        return 1L + (calls & (REQUESTS - 1));
    }
}
