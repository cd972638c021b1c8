package dev.truesize.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.report.Style;
import dev.truesize.toolchain.process.Host;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * What a run of the program is connected to.
 *
 * @param interactive whether a person is watching, which allows colour and progress
 */
public record Terminal(InputStream in, OutputStream out, PrintStream err, boolean interactive, Host host) {

    @SuppressWarnings("SystemConsoleNull") // JDK 25 returns null again when there is no terminal.
    public static Terminal system() {
        Console console = System.console();
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        return new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                err,
                console != null && console.isTerminal(),
                Host.current());
    }

    boolean canRedraw() {
        return interactive && !host.variable("TERM").orElse("dumb").equals("dumb");
    }

    Style style() {
        return new Style(canRedraw() && host.variable("NO_COLOR").isEmpty());
    }

    /** Replaces the status line; an empty one removes it. */
    void progress(String status) {
        if (canRedraw()) {
            err.print("\r\u001b[K" + status);
        }
    }
}
