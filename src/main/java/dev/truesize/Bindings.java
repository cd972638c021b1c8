package dev.truesize;

import dev.truesize.check.Checker;
import dev.truesize.check.baseline.Baseline;
import dev.truesize.check.ledger.CheckResult;
import dev.truesize.check.output.CheckText;
import dev.truesize.check.request.CheckRequest;
import dev.truesize.check.request.Scope;
import dev.truesize.config.Config;
import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.model.declared.Selection;
import dev.truesize.report.Style;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.UserFiles;
import dev.truesize.toolchain.process.Workspace;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * All the bindings of a class path, held against C as {@code truesize check} does it. One test can be the gate:
 *
 * {@snippet :
 * Bindings.configuredBy(Path.of("truesize.toml")).assertMatch();
 * }
 *
 * <p>The classes are loaded in another JVM, which runs their initialisers. Instances are immutable.
 */
public final class Bindings {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final Path configuration;
    private final List<Path> classPath;
    private final boolean strict;

    private Bindings(Path configuration, List<Path> classPath, boolean strict) {
        this.configuration = configuration;
        this.classPath = classPath;
        this.strict = strict;
    }

    /**
     * {@return the bindings that a configuration describes}
     *
     * @param configuration a {@code truesize.toml}
     */
    public static Bindings configuredBy(Path configuration) {
        return new Bindings(configuration, List.of(), false);
    }

    /**
     * {@return the same, on this class path in place of the configuration's}
     *
     * @param entries jars and class folders
     */
    public Bindings withClassPath(Path... entries) {
        return new Bindings(configuration, List.of(entries), strict);
    }

    /** {@return the same, but failing too if anything is not compared} */
    public Bindings strict() {
        return new Bindings(configuration, classPath, true);
    }

    /**
     * Asserts that {@code truesize check} would exit with 0.
     *
     * @throws AssertionError with the report, if something differs or what the configuration names was not compared
     * @throws IllegalArgumentException if the configuration is wrong, or a header does not compile
     * @throws IllegalStateException if clang is missing or fails
     */
    public void assertMatch() {
        Config config = Config.read(configuration);
        Scope rest = new Scope(
                null,
                new ReadRequest(Input.of(config.headers()), config.flags(), null, Selection.OWN, config.compiler()),
                config.targets(),
                config.sysroots());
        Baseline known = config.baseline()
                .map(file -> Baseline.parse(UserFiles.text(file), file.toString()))
                .orElse(Baseline.NONE);
        try (Workspace workspace = new Workspace(Host.current(), TIMEOUT)) {
            CheckResult result = new Checker(workspace, _ -> {})
                    .check(new CheckRequest(
                            config.scopes(rest, false),
                            classPath.isEmpty() ? config.classPath() : classPath,
                            config.rules(),
                            Set.of(),
                            known,
                            false,
                            strict));
            if (!result.verdict().ok()) {
                StringWriter report = new StringWriter();
                new CheckText(new PrintWriter(report), Style.PLAIN).print(result);
                throw new AssertionError(report.toString());
            }
        }
    }
}
