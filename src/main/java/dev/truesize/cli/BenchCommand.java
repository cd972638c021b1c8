package dev.truesize.cli;

import dev.truesize.bench.BenchReport;
import dev.truesize.bench.Timing;
import dev.truesize.bench.Workloads;
import dev.truesize.toolchain.Toolchain;
import java.util.Map;

/** {@code truesize bench}. */
final class BenchCommand extends Subcommand {
    BenchCommand() {
        describe("bench", "Time the model against the allocator, the JDK and the compiler on this machine.");
        examples("truesize bench");
    }

    @Override
    int run(Session session) {
        session.terminal().progress("timing, for a few seconds");
        Workloads sides = new Workloads(new Toolchain(session.workspace(), Map.of()));
        BenchReport report = new BenchReport(session.host().target(), sides.allocator(), Timing.run(sides));
        session.print(report::printText, report::printJson);
        return ExitCode.HELD;
    }
}
