package dev.truesize.cli;

import dev.truesize.report.BenchReport;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.verify.Contenders;
import dev.truesize.verify.Race;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        description = "Time the model against the allocator, the JDK and the compiler on this machine.",
        footer = {"", "Examples:", "  truesize bench"})
final class BenchCommand extends Subcommand {
    @Override
    int run(Session session) {
        session.terminal().progress("timing, for a few seconds");
        Contenders sides = new Contenders(new Toolchain(session.workspace(), Map.of()));
        BenchReport report = new BenchReport(session.host().target(), sides.allocator(), Race.run(sides));
        session.print(report::printText, report::printJson);
        return ExitCode.HELD;
    }
}
