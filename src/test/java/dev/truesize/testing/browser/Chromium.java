package dev.truesize.testing.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Headless Chromium, through its DevTools protocol. */
final class Chromium implements Driver {
    private static final Map<String, Integer> KEY_CODES = Map.of("Tab", 9, "Enter", 13, "End", 35, "ArrowDown", 40);

    private final Running browser;
    private final Channel channel;

    Chromium(Path program, Path profile) {
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "--headless",
                "--disable-gpu",
                "--disable-background-networking",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        browser = Running.start(new ProcessBuilder(command));
        channel = new Channel(browser.awaitSocket());
        String page = channel.call("Target.createTarget", Map.of("url", "about:blank"))
                .get("targetId")
                .getAsString();
        channel.call(
                "Browser.grantPermissions",
                Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
        channel.alwaysSend(
                "sessionId",
                channel.call("Target.attachToTarget", Map.of("targetId", page, "flatten", true))
                        .get("sessionId")
                        .getAsString());
        channel.call("Page.enable", Map.of());
    }

    @Override
    public void navigate(String url) {
        channel.send("Page.navigate", Map.of("url", url));
        channel.awaitEvent("Page.loadEventFired");
    }

    @Override
    public String evaluate(String expression) {
        JsonObject result = channel.call(
                "Runtime.evaluate", Map.of("expression", expression, "returnByValue", true, "awaitPromise", true));
        assertThat(result.get("exceptionDetails")).isNull();
        return result.getAsJsonObject("result").get("value").getAsString();
    }

    @Override
    public void click(int x, int y) {
        for (String type : List.of("mousePressed", "mouseReleased")) {
            channel.call(
                    "Input.dispatchMouseEvent",
                    Map.of("type", type, "x", x, "y", y, "button", "left", "clickCount", 1));
        }
    }

    @Override
    public void press(String key) {
        String text = key.equals("Enter") ? "\r" : KEY_CODES.containsKey(key) ? "" : key;
        int code = KEY_CODES.getOrDefault(key, 0);
        for (String type : List.of("keyDown", "keyUp")) {
            channel.call(
                    "Input.dispatchKeyEvent",
                    Map.of("type", type, "key", key, "text", text, "windowsVirtualKeyCode", code));
        }
    }

    @Override
    public void resize(int width, int height) {
        channel.call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    @Override
    public void close() {
        browser.close();
        channel.close();
    }
}
