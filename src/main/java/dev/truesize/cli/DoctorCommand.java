package dev.truesize.cli;

import dev.truesize.doctor.Diagnosis;
import dev.truesize.doctor.DoctorReport;
import dev.truesize.toolchain.Toolchain;
import java.util.Map;

/** {@code truesize doctor}. */
final class DoctorCommand extends Subcommand {
    DoctorCommand() {
        describe("doctor", "List what this machine can prove, and how to get the rest.");
        examples("truesize doctor");
    }

    @Override
    int run(Session session) {
        Diagnosis diagnosis = Diagnosis.of(new Toolchain(session.workspace(), Map.of()));
        DoctorReport report = new DoctorReport(diagnosis);
        session.print(report::printText, report::printJson);
        return diagnosis.canCompile() ? ExitCode.HELD : ExitCode.INCOMPLETE;
    }
}
