package dev.truesize.testing.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Numbered commands and their answers over a WebSocket, as both Chromium's protocol and WebDriver BiDi have them. */
final class Channel implements AutoCloseable {
    private final BlockingQueue<JsonObject> messages = new LinkedBlockingQueue<>();
    private final HttpClient client =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private final Map<String, Object> envelope = new HashMap<>();
    private final WebSocket socket;
    private int lastId;

    Channel(String address) {
        socket = client.newWebSocketBuilder()
                .buildAsync(URI.create(address), new Receiver())
                .join();
    }

    /** Adds a member to every later command. */
    void alwaysSend(String key, String value) {
        envelope.put(key, value);
    }

    JsonObject call(String method, Map<String, Object> parameters) {
        int id = send(method, parameters);
        JsonObject answer =
                await(message -> message.has("id") && message.get("id").getAsInt() == id);
        assertThat(answer.get("error")).as("%s: %s", method, answer).isNull();
        return answer.getAsJsonObject("result");
    }

    int send(String method, Map<String, Object> parameters) {
        envelope.putAll(Map.of("id", ++lastId, "method", method, "params", parameters));
        socket.sendText(new Gson().toJson(envelope), true).join();
        return lastId;
    }

    void awaitEvent(String name) {
        await(message ->
                message.has("method") && message.get("method").getAsString().equals(name));
    }

    private JsonObject await(Predicate<JsonObject> wanted) {
        try {
            while (true) {
                JsonObject message = messages.poll(Driver.PATIENCE_SECONDS, TimeUnit.SECONDS);
                assertThat(message).as("an answer from the browser").isNotNull();
                if (wanted.test(message)) {
                    return message;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        client.shutdownNow();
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
