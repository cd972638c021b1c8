package dev.truesize;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Targets;
import dev.truesize.testing.NpmPackages;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Reruns every command that the manual shows with its output, and follows its links. */
class DocsTest {
    private static final Pattern CONSOLE = Pattern.compile("(?s)```console\n(.*?)```");
    private static final Pattern JAVA = Pattern.compile("(?s)```java\n(.*?)```");
    private static final Pattern TOML = Pattern.compile("(?s)```toml\n(.*?)```");
    private static final Pattern LINK = Pattern.compile("]\\(([^)#:]*)(?:#([^)]+))?\\)");

    static Stream<Path> pages() {
        return Stream.concat(
                Stream.of(Path.of("README.md")),
                Host.entries(Path.of("docs"), "").stream()
                        .filter(file -> file.toString().endsWith(".md")));
    }

    static Stream<Arguments> samples() {
        return blocks(CONSOLE)
                .flatMap(block -> Arrays.stream(block.split("(?m)^\\$ ", -1)).skip(1))
                .map(sample -> Arguments.of((Object[]) sample.split("\n", 2)));
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @MethodSource
    void samples(String command, String shown) {
        Assumptions.assumeTrue(Tools.HOST.equals(Targets.X86_64_LINUX), "the manual's output is that of x86_64 Linux");
        Tools.needAppleHeaders();
        Tools.needExecution(Targets.ARM64_LINUX);
        List<String> words = List.of(command.split(" ", -1));
        String real = words.getFirst().equals("cat")
                ? Tools.read(Path.of(words.getLast()))
                : run(words.subList(1, words.size()));
        assertThat(withoutVersions(real))
                .matches(withoutVersions(shown)
                        .lines()
                        .map(line -> line.equals("...") ? "(?s:.*?)" : Pattern.quote(line + "\n"))
                        .collect(joining()));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Path page) {
        assertThat(LINK.matcher(Tools.read(page)).results()).allSatisfy(link -> {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(Tools.read(target)
                                .lines()
                                .filter(line -> line.startsWith("#"))
                                .map(heading -> heading.replaceAll("^#+ |\\.", "")
                                        .replace(' ', '-')
                                        .toLowerCase(Locale.ROOT)))
                        .contains(link.group(2));
            }
        });
    }

    @Test
    void javaSamplesComeFromTheCompiledExamples() {
        String examples = Host.entries(Path.of("examples/library/src/main/java/com/example"), "").stream()
                .map(Tools::read)
                .collect(joining());
        assertThat(blocks(JAVA))
                .isNotEmpty()
                .allSatisfy(sample -> assertThat(examples).containsIgnoringWhitespaces(sample));
    }

    @Test
    void theSampleConfigurationIsAccepted(@TempDir Path folder) {
        Tools.write(folder.resolve("include/api.h"), "struct stamp { char bytes[17 * API]; };");
        assertThat(Truesize.run(
                                "audit",
                                "--config",
                                Tools.write(
                                        folder.resolve("truesize.toml"),
                                        blocks(TOML).findFirst().orElseThrow()))
                        .exits(1)
                        .out())
                .contains("size 17 is over the budget of 16");
    }

    /** The manual names SwiftLint's executable as if it lay in the working folder. */
    private static String run(List<String> words) {
        if (!words.contains("swiftlint")) {
            return Truesize.run(words).out();
        }
        String file = NpmPackages.swiftLint().toString();
        return Truesize.run(words.stream()
                        .map(word -> word.equals("swiftlint") ? file : word)
                        .toList())
                .out()
                .replace(file, "swiftlint");
    }

    private static Stream<String> blocks(Pattern kind) {
        return pages().flatMap(page -> kind.matcher(Tools.read(page)).results()).map(block -> block.group(1));
    }

    private static String withoutVersions(String text) {
        return text.replaceAll("(\\w+ )?clang \\d[\\d.]*", "clang").replaceAll("JDK \\d+", "JDK");
    }
}
