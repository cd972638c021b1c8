package dev.truesize.testing.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Tools;
import java.nio.file.Path;
import java.util.Map;

/** Headless Firefox, through WebDriver BiDi, which it speaks without a driver program. */
final class Firefox implements Driver {
    /** Firefox looks up no name, and fetches nothing of its own accord. A test may read the clipboard. */
    private static final String PREFERENCES = """
        user_pref("network.dns.disabled", true);
        user_pref("network.proxy.type", 0);
        user_pref("network.trr.mode", 5);
        user_pref("network.captive-portal-service.enabled", false);
        user_pref("network.connectivity-service.enabled", false);
        user_pref("datareporting.policy.dataSubmissionEnabled", false);
        user_pref("app.normandy.enabled", false);
        user_pref("dom.events.testing.asyncClipboard", true);
        """;

    private final Running browser;
    private final Channel channel;
    private final String tab;

    Firefox(Path program, Path profile) {
        Tools.write(profile.resolve("user.js"), PREFERENCES);
        ProcessBuilder command = new ProcessBuilder(
                program.toString(),
                "--headless",
                "--offline",
                "--no-remote",
                "--remote-debugging-port=0",
                "--profile",
                profile.toString());
        command.environment().put("HOME", profile.toString());
        browser = Running.start(command);
        channel = new Channel(browser.awaitSocket() + "/session");
        channel.call("session.new", Map.of("capabilities", Map.of()));
        tab = channel.call("browsingContext.create", Map.of("type", "tab"))
                .get("context")
                .getAsString();
    }

    @Override
    public void navigate(String url) {
        channel.call("browsingContext.navigate", Map.of("context", tab, "url", url, "wait", "complete"));
    }

    @Override
    public String evaluate(String expression) {
        JsonObject result = channel.call(
                "script.evaluate",
                Map.of("expression", expression, "target", Map.of("context", tab), "awaitPromise", true));
        assertThat(result.get("exceptionDetails")).isNull();
        return result.getAsJsonObject("result").get("value").getAsString();
    }

    @Override
    public void click(int x, int y) {
        channel.call("input.performActions", Map.of("context", tab, "actions", Actions.click(x, y)));
    }

    @Override
    public void press(String key) {
        channel.call("input.performActions", Map.of("context", tab, "actions", Actions.press(key)));
    }

    @Override
    public void resize(int width, int height) {
        channel.call(
                "browsingContext.setViewport",
                Map.of("context", tab, "viewport", Map.of("width", width, "height", height)));
    }

    @Override
    public void close() {
        browser.close();
        channel.close();
    }
}
