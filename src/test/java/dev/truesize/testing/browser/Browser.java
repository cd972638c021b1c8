package dev.truesize.testing.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.truesize.testing.Tools;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** A real browser that shows local files, worked with real clicks and keys. An error in a page's scripts fails the test. */
public final class Browser implements AutoCloseable {
    private final Path folder;
    private final Driver driver;

    public Browser(Engine engine, Path scratch) {
        Path program = engine.program();
        // A snap has a /tmp of its own, but shares this folder.
        Path parent = program.startsWith("/snap")
                ? Path.of(
                        System.getProperty("user.home"),
                        "snap",
                        program.getFileName().toString(),
                        "common")
                : scratch;
        folder = parent.resolve("truesize-" + UUID.randomUUID());
        driver = engine.start(program, folder.resolve("profile"));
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
        driver.navigate("about:blank");
        driver.navigate(address);
        value("addEventListener('error', event => window.failure = event.message)");
        // Drawing a type is the last thing that a page does as it loads.
        assertThat(texts("#detail > *")).as("what the page drew").isNotEmpty();
    }

    public void resize(int width, int height) {
        driver.resize(width, height);
    }

    public void back() {
        travel(-1);
    }

    public void forward() {
        travel(1);
    }

    private void travel(int steps) {
        value("new Promise(done => { addEventListener('popstate', () => done(1)); history.go(" + steps + "); })");
    }

    public void click(String selector) {
        value(first(selector) + ".scrollIntoView({block: 'nearest'})");
        String[] middle = value("(box => [box.x + box.width / 2, box.y + box.height / 2].map(Math.floor))("
                        + first(selector) + ".getClientRects()[0])")
                .split(",", -1);
        driver.click(Integer.parseInt(middle[0]), Integer.parseInt(middle[1]));
    }

    public void type(String text) {
        text.codePoints().mapToObj(Character::toString).forEach(this::press);
    }

    /** A character, or the name of a key. */
    public void press(String key) {
        driver.press(key);
    }

    /** Picks the first entry of a menu that starts with this text. Each browser draws an open menu outside the page. */
    public void pick(String selector, String entry) {
        value("""
            (menu => {
              menu.value = [...menu.options].find(option => option.text.startsWith(%s)).value;
              for (const name of ['input', 'change']) menu.dispatchEvent(new Event(name, {bubbles: true}));
            })(%s)""".formatted(quoted(entry), first(selector)));
    }

    /** The text of each visible element that matches. */
    public List<String> texts(String selector) {
        String json = value("JSON.stringify([...document.querySelectorAll(" + quoted(selector)
                + ")].filter(node => node.checkVisibility()).map(node => node.textContent))");
        return List.of(new Gson().fromJson(json, String[].class));
    }

    /** Whether the middle of an element is in the window, with nothing over it. */
    public boolean isInSight(String selector) {
        return Boolean.parseBoolean(value("""
            (node => {
              const box = node.getBoundingClientRect();
              return node.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
            })(%s)""".formatted(first(selector))));
    }

    public String style(String selector, String property) {
        return value("getComputedStyle(" + first(selector) + ")." + property);
    }

    /** What an expression comes to, as text. */
    public String value(String expression) {
        return driver.evaluate("Promise.resolve(" + expression
                + ").then(value => { if (window.failure) throw new Error(window.failure); return String(value); })");
    }

    @Override
    public void close() {
        driver.close();
        Tools.succeed("rm", "-rf", folder);
    }

    private static String first(String selector) {
        return "document.querySelector(" + quoted(selector) + ")";
    }

    private static String quoted(String text) {
        return new Gson().toJson(text);
    }
}
