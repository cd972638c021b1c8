package dev.truesize.testing.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.truesize.testing.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;

/** WebKitGTK's MiniBrowser, through WebDriver. It fetches nothing of its own accord, but needs a display. */
final class WebKit implements Driver {
    private static final Duration PAUSE = Duration.ofMillis(100);

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Running display;
    private final Running driver;
    private final String session;

    WebKit(Path program, Path profile) {
        display = Running.start(new ProcessBuilder(
                Tools.program("Xvfb").toString(),
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                "1400x1000x24"));
        int port = freePort();
        ProcessBuilder command = new ProcessBuilder(program.toString(), "--port=" + port)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        command.environment()
                .putAll(Map.of(
                        "DISPLAY",
                        ":" + display.awaitLine(line -> line.matches("\\d+")),
                        "GDK_BACKEND",
                        "x11",
                        "HOME",
                        profile.toString(),
                        "WEBKIT_DISABLE_COMPOSITING_MODE",
                        "1"));
        driver = Running.start(command);
        session = newSession("http://127.0.0.1:" + port + "/session");
    }

    /** The driver does not say when it has begun to listen. */
    private String newSession(String address) {
        for (long left = Duration.ofSeconds(PATIENCE_SECONDS).dividedBy(PAUSE); ; left--) {
            try {
                return address + "/"
                        + post(address, Map.of("capabilities", Map.of()))
                                .getAsJsonObject()
                                .get("sessionId")
                                .getAsString();
            } catch (CompletionException e) {
                if (left == 0 || !(e.getCause() instanceof ConnectException)) {
                    close();
                    throw e;
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    @Override
    public void navigate(String url) {
        post(session + "/url", Map.of("url", url));
    }

    @Override
    public String evaluate(String expression) {
        return post(session + "/execute/sync", Map.of("script", "return " + expression, "args", List.of()))
                .getAsString();
    }

    @Override
    public void click(int x, int y) {
        post(session + "/actions", Map.of("actions", Actions.click(x, y)));
    }

    @Override
    public void press(String key) {
        post(session + "/actions", Map.of("actions", Actions.press(key)));
    }

    /** The size is the window's, whose toolbar takes some of the height and sets a least width. */
    @Override
    public void resize(int width, int height) {
        post(session + "/window/rect", Map.of("width", width, "height", height));
    }

    @Override
    public void close() {
        driver.close();
        // Xvfb removes its socket only if it is asked to end.
        display.process().destroy();
        display.process().onExit().join();
        client.shutdownNow();
    }

    private JsonElement post(String address, Map<String, Object> body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(address))
                .timeout(Duration.ofSeconds(PATIENCE_SECONDS))
                .POST(HttpRequest.BodyPublishers.ofString(new Gson().toJson(body)))
                .build();
        HttpResponse<String> response =
                client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JsonParser.parseString(response.body()).getAsJsonObject().get("value");
    }

    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
