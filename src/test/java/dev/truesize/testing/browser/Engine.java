package dev.truesize.testing.browser;

import dev.truesize.testing.Tools;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A kind of browser, with the programs that may stand for it. */
public enum Engine {
    CHROMIUM,
    FIREFOX,
    /** The engine of Safari, in its port to GTK. */
    WEBKIT;

    Path program() {
        if (this != CHROMIUM) {
            Tools.needLinux();
        }
        // Chrome comes first: Ubuntu lets it make its sandbox, and denies that to a Chromium that is not the snap.
        List<String> names =
                switch (this) {
                    case CHROMIUM ->
                        List.of(
                                "google-chrome",
                                "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
                                "chromium",
                                "/snap/bin/chromium");
                    case FIREFOX -> List.of("firefox-esr", "firefox");
                    case WEBKIT -> List.of("WebKitWebDriver");
                };
        Optional<Path> found = names.stream()
                .flatMap(name -> Host.current().program(name).stream())
                .findFirst();
        Tools.need(found.isPresent(), String.join(" or ", names));
        return found.orElseThrow();
    }

    Driver start(Path program, Path profile) {
        return switch (this) {
            case CHROMIUM -> new Chromium(program, profile);
            case FIREFOX -> new Firefox(program, profile);
            case WEBKIT -> new WebKit(program, profile);
        };
    }
}
