package dev.truesize.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.Host;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens the pages in headless Chromium, with a script that uses them and reports what it saw. */
class HtmlReportTest {
    @TempDir
    Path folder;

    @Test
    void anAuditShowsBeforeAndAfterAndIsUsableByKeyboard() {
        assertThat(browse(
                        Truesize.run(
                                "audit",
                                "examples/cache.h",
                                "examples/Person.m",
                                "--target",
                                "arm64-macos",
                                "--format",
                                "html"),
                        """
            say(text('h2'), text('h4'), count('.map .HOLE'), count('.map .TAIL_PADDING'), count('.map .SLACK'), count('svg.stairs .after'));
            say(new Set(['MEMBER', 'HOLE', 'TAIL_PADDING', 'SLACK'].map(look => style('.' + look).backgroundImage.replace(/rgba?\\(.*?\\)/g, ''))).size);
            press('body', '/'); press('#search', 'ArrowDown'); say(document.activeElement.id, text('h2'));
            press('#list', 'End'); say(text('h2'), count('svg.graph .superclass'));
            $('sort').value = 'name'; $('sort').dispatchEvent(new Event('change')); say(text('h2'));
            const light = style('body').backgroundColor; $('theme').click(); say(light !== style('body').backgroundColor);
            """))
                .containsExactly(
                        "struct entry|Now, on arm64-macos,Reordered,Size classes of xzone, on arm64-macos,To paste|3|1|1|1",
                        "4",
                        "search|struct span",
                        "Student|5",
                        "Person",
                        "true");
    }

    @Test
    void aVerdictShowsTheMatrixAndItsMismatches() {
        Truesize.Run verdict = Truesize.pipe(
                        "struct fine { char a; }; struct s { char a; long b; };",
                        "verify",
                        "-",
                        "--target",
                        "arm64-macos,x86_64-windows",
                        "--cc",
                        Tools.clangWith(folder, "-fpack-struct"),
                        "--format",
                        "html")
                .exits(1);
        assertThat(
                        browse(
                                verdict,
                                "say(count('.matrix tr'), count('.matrix .bad'), text('h2'), count('.map'), count('tr.differs') > 0);"))
                .containsExactly("3|2|struct s|2|true");
    }

    @Test
    void fiveThousandTypesAreSearchedWithoutDrawingThemAll() {
        String source = IntStream.range(0, 5000)
                .mapToObj("struct s%d { char a; long m%1$d; };\n"::formatted)
                .collect(Collectors.joining());
        assertThat(browse(Truesize.pipe(source, "show", "-", "--format", "html"), """
            say(text('#found'), count('*') < 1000);
            $('search').value = 'M4999'; $('search').dispatchEvent(new Event('input')); say(text('#found'), text('h2'));
            """))
                .containsExactly("5,000 of 5,000 types|true", "1 of 5,000 types|struct s4999");
    }

    @Test
    void namesStayText() {
        Path file = Tools.write(folder.resolve("<!--<script><img src=x></script>{{data}}.h"), "struct 名 { char a; };");
        assertThat(browse(
                        Truesize.run("show", file, "--format", "html"),
                        "say(text('h2'), text('h2 + p'), count('img, [src], [href]'));"))
                .containsExactly("struct 名|" + file + ":1|0");
    }

    private List<String> browse(Truesize.Run report, String steps) {
        String dom = render(report.out() + """
            <script>
            const seen = [], say = (...parts) => seen.push(parts.join('|'));
            const all = query => [...document.querySelectorAll(query)], count = query => all(query).length;
            const text = query => all(query).map(node => node.textContent).join(), style = query => getComputedStyle(all(query)[0]);
            const press = (query, key) => all(query)[0].dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
            try { %s } catch (error) { say(error); }
            document.body.textContent = 'seen=' + encodeURIComponent(seen.join('\\n')) + '=';
            </script>
            """.formatted(steps));
        return URLDecoder.decode(dom.replaceFirst("(?s).*>seen=([^=]*)=.*", "$1"), UTF_8)
                .lines()
                .toList();
    }

    private String render(String html) {
        // Chrome comes first: Ubuntu lets it make its sandbox, and denies that to a Chromium that is not the snap.
        Optional<Path> found = Stream.of(
                        "google-chrome",
                        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
                        "chromium",
                        "/snap/bin/chromium")
                .flatMap(name -> Host.current().program(name).stream())
                .findFirst();
        Tools.need(found.isPresent(), "chromium");
        Path browser = found.orElseThrow();
        // A snap has a /tmp of its own, but shares this folder.
        Path parent =
                browser.startsWith("/snap") ? Path.of(System.getProperty("user.home"), "snap/chromium/common") : folder;
        Path place = parent.resolve("truesize-" + UUID.randomUUID());
        List<String> flags = new ArrayList<>(List.of("--headless", "--disable-gpu", "--disable-background-networking"));
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        // On macOS, Chrome is reported never to exit when it is given a profile.
        if (!Host.current().isMac()) {
            flags.add("--user-data-dir=" + place.resolve("profile"));
        }
        try {
            return Tools.succeed(
                    browser,
                    flags,
                    "--dump-dom",
                    Tools.write(place.resolve("page.html"), html).toUri());
        } finally {
            Tools.succeed("rm", "-rf", place);
        }
    }
}
