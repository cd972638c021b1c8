package dev.truesize.read.source;

import dev.truesize.bench.Workloads;
import dev.truesize.model.print.CSource;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.type.FigureReader;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** libclang remembers a record's layout, so each question needs a parse of its own. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
public class AskingLibclang {
    private Workspace workspace;
    private Parser parser;

    @Setup
    public void open() {
        workspace = new Workspace(Host.current(), Duration.ofMinutes(1));
        Toolchain toolchain = new Toolchain(workspace, Map.of());
        Unit unit = Unit.of("sample.h", new CSource().define(Workloads.RECORD).text(), List.of(), toolchain);
        parser = new Parser(
                new Compilation(unit, Host.current().target(), SystemHeaders.FREESTANDING), toolchain, List.of());
    }

    @TearDown
    public void close() {
        workspace.close();
    }

    @Benchmark
    public long layoutByLibclang() {
        try (TranslationUnit source = parser.parse(0)) {
            return new FigureReader()
                    .shapeOf(source.topLevel().getLast().type())
                    .size();
        }
    }
}
