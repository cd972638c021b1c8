package dev.truesize.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.truesize.cli.Main;
import dev.truesize.cli.Terminal;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Parallel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the command line inside the test's JVM. */
public final class Truesize {
    private Truesize() {}

    public record Run(int exitCode, String out, String err) {
        public JsonObject json() {
            assertThat(out).as("stderr: %s", err).startsWith("{");
            return JsonParser.parseString(out).getAsJsonObject();
        }

        /** This run, which must have ended with this code. */
        public Run exits(int expected) {
            assertThat(exitCode)
                    .as("%s%s", out.length() > 6000 ? out.substring(0, 6000) : out, err)
                    .isEqualTo(expected);
            return this;
        }

        /** The output with each run of white space as one space, for sentences that may be wrapped. */
        public String text() {
            return out.replaceAll("\\s+", " ");
        }

        /** The message of a run that must have refused its input. */
        public String refusal() {
            exits(2);
            assertThat(out).isEmpty();
            assertThat(err).doesNotContain("Exception").doesNotContain("\tat ");
            return err;
        }

        public JsonObject target(int index) {
            return objects(json(), "targets").get(index);
        }

        public JsonObject type(String name) {
            return find(target(0), "types", "name", name);
        }

        public JsonObject evidence(int target, String kind) {
            return find(target(target), "evidence", "kind", kind);
        }
    }

    public static Run run(Object... args) {
        return run(Host.current(), "", args);
    }

    /** Runs with this text on standard input. */
    public static Run pipe(String input, Object... args) {
        return run(Host.current(), input, args);
    }

    public static Run run(Host host, String input, Object... args) {
        return run(host, new ByteArrayInputStream(input.getBytes(UTF_8)), Arrays.asList(args));
    }

    public static Run run(Host host, InputStream input, List<Object> args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(input, out, new PrintStream(err, true, UTF_8), false, host);
        List<String> words = Tools.words(args).toList();
        int exitCode = Parallel.start(() -> Main.run(words, terminal)).get();
        return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** This machine, with one environment variable changed. */
    public static Host hostWith(String variable, Object value) {
        Host host = Host.current();
        Map<String, String> environment = new HashMap<>(host.environment());
        environment.put(variable, String.valueOf(value));
        return new Host(host.osName(), host.osArch(), environment, host.root());
    }

    public static List<JsonObject> objects(JsonObject parent, String key) {
        return parent.getAsJsonArray(key).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    public static JsonObject find(JsonObject parent, String array, String key, String value) {
        return objects(parent, array).stream()
                .filter(one ->
                        !one.get(key).isJsonNull() && one.get(key).getAsString().equals(value))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + value + " in " + parent));
    }

    /** The byte offsets of a type's fields. */
    public static List<Integer> offsets(JsonObject type) {
        return objects(type, "fields").stream()
                .map(field -> field.get("bitOffset").getAsInt() / 8)
                .toList();
    }
}
