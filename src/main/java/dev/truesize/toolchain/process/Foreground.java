package dev.truesize.toolchain.process;

import dev.truesize.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Runs the user's own program with this process's standard streams, for as long as it takes. While it runs, the signals
 * that would end truesize go to the program, and truesize lives on to report.
 */
public final class Foreground {
    private static final List<String> SIGNALS = List.of("INT", "TERM", "HUP");

    /** What {@code LC_ALL} was, if the launcher has changed it for the JVM. */
    private static final String USERS_LOCALE = "TRUESIZE_USERS_LC_ALL";

    private Foreground() {}

    /** Returns the exit code, which for a program that a signal ended is 128 plus the signal's number. */
    public static int run(List<String> command, Map<String, String> moreEnvironment, Workspace workspace) {
        Host host = workspace.host();
        if (host.program(command.getFirst()).isEmpty()) {
            throw new InputException("cannot start " + command.getFirst() + ": there is no such program");
        }
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        setUsersEnvironment(builder.environment(), host);
        builder.environment().putAll(moreEnvironment);
        CompletableFuture<Process> started = new CompletableFuture<>();
        Map<String, Object> before = new HashMap<>();
        try {
            SIGNALS.forEach(name ->
                    before.put(name, handle(name, handler(() -> passOn(name, started.join(), workspace)))));
            started.complete(builder.start());
            return started.join().onExit().join().exitValue();
        } catch (IOException e) {
            throw new InputException("cannot start " + command.getFirst() + ": " + e.getMessage(), e);
        } finally {
            before.forEach(Foreground::handle);
        }
    }

    /** A variable that is left alone keeps its bytes, even those that are not text in this locale. */
    private static void setUsersEnvironment(Map<String, String> inherited, Host host) {
        Map<String, String> wanted = new HashMap<>(host.environment());
        String locale = wanted.remove(USERS_LOCALE);
        if (locale != null) {
            wanted.compute("LC_ALL", (_, _) -> locale.isEmpty() ? null : locale);
        }
        inherited.keySet().retainAll(wanted.keySet());
        wanted.entrySet().removeIf(variable -> variable.getValue().equals(inherited.get(variable.getKey())));
        inherited.putAll(wanted);
    }

    /** A terminal has already sent Ctrl-C to the program, and many programs take a second one for an order to abort. */
    private static void passOn(String signal, Process program, Workspace workspace) {
        if (program.isAlive() && !(signal.equals("INT") && hasTerminal())) {
            workspace.run(ProcessGroups.of(workspace.host()).signal(signal, program.pid()));
        }
    }

    private static boolean hasTerminal() {
        try (InputStream _ = Files.newInputStream(Path.of("/dev/tty"))) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    // sun.misc.Signal is the JDK's only way to outlive a signal. It is reached by reflection, because javac's warning
    // about a direct use cannot be suppressed.

    private static Object handler(Runnable action) {
        try {
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            return MethodHandleProxies.asInterfaceInstance(
                    Class.forName("sun.misc.SignalHandler"), MethodHandles.dropArguments(run, 0, Object.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the JDK has no sun.misc.SignalHandler", e);
        }
    }

    /** Returns the handler that the signal had. */
    private static Object handle(String name, Object handler) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            return signal.getMethod("handle", signal, Class.forName("sun.misc.SignalHandler"))
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot handle SIG" + name, e);
        }
    }
}
