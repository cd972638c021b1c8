package dev.truesize.testing.browser;

import java.util.List;
import java.util.Map;

/** Clicks and keys as the WebDriver standard spells them, for Firefox and WebKit. */
final class Actions {
    private static final Map<String, String> KEYS =
            Map.of("Tab", "\uE004", "Enter", "\uE006", "End", "\uE010", "ArrowDown", "\uE015");

    private Actions() {}

    static List<Object> click(int x, int y) {
        return source(
                "pointer",
                List.of(
                        Map.of("type", "pointerMove", "x", x, "y", y),
                        Map.of("type", "pointerDown", "button", 0),
                        Map.of("type", "pointerUp", "button", 0)));
    }

    static List<Object> press(String key) {
        String value = KEYS.getOrDefault(key, key);
        return source(
                "key", List.of(Map.of("type", "keyDown", "value", value), Map.of("type", "keyUp", "value", value)));
    }

    private static List<Object> source(String type, List<Object> actions) {
        return List.of(Map.of("type", type, "id", type, "actions", actions));
    }
}
