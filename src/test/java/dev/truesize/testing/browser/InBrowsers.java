package dev.truesize.testing.browser;

import dev.truesize.testing.Effort;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a subclass's tests in Chromium, and in the thorough run in Firefox and WebKit too. */
@ParameterizedClass
@MethodSource("engines")
public abstract class InBrowsers {
    @TempDir
    protected static Path folder;

    protected static Browser browser;

    @Parameter
    protected Engine engine;

    static List<Engine> engines() {
        return Effort.of(List.of(Engine.CHROMIUM), List.of(Engine.values()));
    }

    @BeforeParameterizedClassInvocation
    static void start(Engine engine) {
        browser = new Browser(engine, folder);
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        if (browser != null) {
            browser.close();
            browser = null;
        }
    }
}
