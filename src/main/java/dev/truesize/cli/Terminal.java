package dev.truesize.cli;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import dev.truesize.toolchain.Host;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import dev.truesize.report.Style;
import static java.nio.charset.StandardCharsets.UTF_8;
/**
 * What a run of the program is connected to.
 *
 * @param interactive whether a person is watching, which allows colour and progress
 */
public record Terminal(InputStream in, OutputStream out, PrintStream err, boolean interactive, Host host) {

    static Terminal system() {
        Console console = System.console();
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        return new Terminal(System.in, new FileOutputStream(FileDescriptor.out), err, console != null && console.isTerminal(), Host.current());
    }

    boolean canRedraw() { return interactive && !host.variable("TERM").orElse("dumb").equals("dumb"); }

    Style style() { return new Style(canRedraw() && host.variable("NO_COLOR").isEmpty()); }

    /** Replaces the status line; an empty one removes it. */
    void progress(String status) {
        if (canRedraw()) { err.print("\r\u001b[K" + status); }
    }
}
