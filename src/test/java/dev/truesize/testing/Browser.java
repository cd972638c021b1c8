package dev.truesize.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.truesize.toolchain.process.Host;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Headless Chromium, worked with real clicks and keys through its DevTools protocol. */
public final class Browser implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 60;
    private static final Map<String, Integer> KEY_CODES = Map.of("Tab", 9, "Enter", 13, "End", 35, "ArrowDown", 40);

    private final BlockingQueue<JsonObject> messages = new LinkedBlockingQueue<>();
    private final HttpClient client =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private final Path folder;
    private final Process process;
    private final WebSocket socket;
    private String session;
    private int lastId;

    public Browser(Path scratch) {
        // Chrome comes first: Ubuntu lets it make its sandbox, and denies that to a Chromium that is not the snap.
        Optional<Path> found = Stream.of(
                        "google-chrome",
                        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
                        "chromium",
                        "/snap/bin/chromium")
                .flatMap(name -> Host.current().program(name).stream())
                .findFirst();
        Tools.need(found.isPresent(), "chromium");
        Path program = found.orElseThrow();
        // A snap has a /tmp of its own, but shares this folder.
        Path parent = program.startsWith("/snap")
                ? Path.of(System.getProperty("user.home"), "snap/chromium/common")
                : scratch;
        folder = parent.resolve("truesize-" + UUID.randomUUID());
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "--headless",
                "--disable-gpu",
                "--disable-background-networking",
                "--remote-debugging-port=0",
                "--user-data-dir=" + folder.resolve("profile")));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        try {
            process = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        socket = client.newWebSocketBuilder()
                .buildAsync(announcedAddress(), new Receiver())
                .join();
        String page = call("Target.createTarget", Map.of("url", "about:blank"))
                .get("targetId")
                .getAsString();
        call(
                "Browser.grantPermissions",
                Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
        session = call("Target.attachToTarget", Map.of("targetId", page, "flatten", true))
                .get("sessionId")
                .getAsString();
        call("Page.enable", Map.of());
        call("Runtime.enable", Map.of());
    }

    /** Opens a page in a window as wide as a laptop's. */
    public void open(String html) {
        resize(1280, 800);
        visit(Tools.write(folder.resolve(UUID.randomUUID() + ".html"), html)
                .toUri()
                .toString());
    }

    /** Loads an address afresh, as someone who was sent it would. */
    public void visit(String address) {
        for (String url : List.of("about:blank", address)) {
            send("Page.navigate", Map.of("url", url));
            await(message -> isEvent(message, "Page.loadEventFired"));
        }
    }

    public void resize(int width, int height) {
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    public void back() {
        value("new Promise(done => { addEventListener('popstate', () => done(1)); history.back(); })");
    }

    public void click(String selector) {
        String[] middle = value(first(selector)
                        + ".scrollIntoView({block: 'nearest'}); (box => [box.x + box.width / 2, box.y + box.height / 2])("
                        + first(selector) + ".getClientRects()[0])")
                .split(",", -1);
        for (String type : List.of("mousePressed", "mouseReleased")) {
            call(
                    "Input.dispatchMouseEvent",
                    Map.of(
                            "type",
                            type,
                            "x",
                            Double.parseDouble(middle[0]),
                            "y",
                            Double.parseDouble(middle[1]),
                            "button",
                            "left",
                            "clickCount",
                            1));
        }
    }

    public void type(String text) {
        text.codePoints().mapToObj(Character::toString).forEach(this::press);
    }

    /** A character, or the name of a key. */
    public void press(String key) {
        String text = key.equals("Enter") ? "\r" : KEY_CODES.containsKey(key) ? "" : key;
        for (String type : List.of("keyDown", "keyUp")) {
            call(
                    "Input.dispatchKeyEvent",
                    Map.of(
                            "type",
                            type,
                            "key",
                            key,
                            "text",
                            text,
                            "windowsVirtualKeyCode",
                            KEY_CODES.getOrDefault(key, 0)));
        }
    }

    /** Picks from a menu by typing the start of an entry. */
    public void pick(String selector, String entry) {
        value("document.activeElement.blur(); " + first(selector) + ".focus()");
        type(entry);
    }

    public List<String> texts(String selector) {
        return evaluate("[...document.querySelectorAll(" + new Gson().toJson(selector)
                        + ")].filter(node => node.checkVisibility()).map(node => node.textContent)")
                .getAsJsonArray()
                .asList()
                .stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    public String style(String selector, String property) {
        return value("getComputedStyle(" + first(selector) + ")." + property);
    }

    /** What a script comes to, as text. */
    public String value(String script) {
        return evaluate("Promise.resolve(eval(" + new Gson().toJson(script) + ")).then(String)")
                .getAsString();
    }

    @Override
    public void close() {
        List<ProcessHandle> all = Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
        client.shutdownNow();
        Tools.succeed("rm", "-rf", folder);
    }

    private static String first(String selector) {
        return "document.querySelector(" + new Gson().toJson(selector) + ")";
    }

    private JsonElement evaluate(String expression) {
        JsonObject result =
                call("Runtime.evaluate", Map.of("expression", expression, "returnByValue", true, "awaitPromise", true));
        assertThat(result.get("exceptionDetails")).isNull();
        return result.getAsJsonObject("result").get("value");
    }

    private URI announcedAddress() {
        CompletableFuture<URI> address = new CompletableFuture<>();
        BufferedReader output = process.inputReader(UTF_8);
        Thread.startVirtualThread(() -> output.lines()
                .filter(line -> line.contains("ws://"))
                .forEach(line -> address.complete(URI.create(line.substring(line.indexOf("ws://"))))));
        return address.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    private JsonObject call(String method, Map<String, Object> parameters) {
        int id = send(method, parameters);
        JsonObject answer =
                await(message -> message.has("id") && message.get("id").getAsInt() == id);
        assertThat(answer.get("error")).as(method).isNull();
        return answer.getAsJsonObject("result");
    }

    private int send(String method, Map<String, Object> parameters) {
        Map<String, Object> message = new HashMap<>(Map.of("id", ++lastId, "method", method, "params", parameters));
        message.put("sessionId", session);
        socket.sendText(new Gson().toJson(message), true).join();
        return lastId;
    }

    /** An error in the page's own scripts fails the test. */
    private JsonObject await(Predicate<JsonObject> wanted) {
        try {
            while (true) {
                JsonObject message = messages.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
                assertThat(message).as("an answer from the browser").isNotNull();
                assertThat(isEvent(message, "Runtime.exceptionThrown"))
                        .as("%s", message)
                        .isFalse();
                if (wanted.test(message)) {
                    return message;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static boolean isEvent(JsonObject message, String name) {
        return message.has("method") && message.get("method").getAsString().equals(name);
    }

    private final class Receiver implements WebSocket.Listener {
        private final StringBuilder text = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            text.append(part);
            if (last) {
                messages.add(JsonParser.parseString(text.toString()).getAsJsonObject());
                text.setLength(0);
            }
            return WebSocket.Listener.super.onText(from, part, last);
        }
    }
}
