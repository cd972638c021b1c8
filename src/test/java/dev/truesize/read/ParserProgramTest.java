package dev.truesize.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The program in {@code native/parser}, which declares what it calls of libclang by itself. */
class ParserProgramTest {
    private static final Pattern QUERY = Pattern.compile("Query\\.(\\w+)\\(\\s*\"(clang_\\w+)\"");
    private static final String POINT = "struct point { char tag; double x; };";

    @TempDir
    Path folder;

    private static Path libclangHeaders() {
        Path headers = Tools.clang().executable().resolveSibling("../include");
        Assumptions.assumeFalse(
                Host.current().isMac() && !Files.exists(headers.resolve("clang-c")), "Xcode has no clang-c/Index.h");
        Tools.need(Files.exists(headers.resolve("clang-c/Index.h")), "libclang-dev");
        return headers;
    }

    @Test
    void itsDeclarationsAreLibclangsOnThisHostAndAgainstApplesHeaders() {
        Tools.needAppleHeaders();
        for (Target target : List.of(Tools.HOST, Targets.ARM64_MACOS)) {
            assertThat(Tools.clang(
                            target,
                            "-Wall",
                            "-Werror",
                            "-DTRUESIZE_CHECK_SIGNATURES",
                            "-fsyntax-only",
                            "-I",
                            libclangHeaders(),
                            "native/parser/parser.c"))
                    .isEmpty();
        }
    }

    @Test
    void eachQueryHasTheParameterAndTheResultOfItsFunction() {
        Map<String, String> results = Map.of(
                "whether",
                "int",
                "integer",
                "int",
                "longInteger",
                "long long",
                "text",
                "CXString",
                "cursor",
                "CXCursor",
                "type",
                "CXType");
        List<String> checks = Tools.filesUnder(Path.of("src/main/java/dev/truesize/read/source")).stream()
                .flatMap(file -> QUERY.matcher(Tools.read(file)).results().map(query -> {
                    String node =
                            file.endsWith("ClangType.java") || query.group(2).startsWith("clang_Type_")
                                    ? "type"
                                    : "cursor";
                    return "{ %s result = %s(%s); _Static_assert(sizeof result == sizeof %2$s(%3$s), \"%2$s\"); }"
                            .formatted(results.get(query.group(1)), query.group(2), node);
                }))
                .toList();
        assertThat(checks).hasSizeGreaterThan(40);
        Path source = Tools.write(
                folder.resolve("queries.c"),
                "#include <clang-c/Index.h>\nvoid check(CXCursor cursor, CXType type) {\n" + String.join("\n", checks)
                        + "}");
        assertThat(Tools.clang(Tools.HOST, "-Werror", "-fsyntax-only", "-I", libclangHeaders(), source))
                .isEmpty();
    }

    private Truesize.Run showWithCache(Path cache) {
        return Truesize.run(Truesize.hostWith("XDG_CACHE_HOME", cache), POINT, "show", "-");
    }

    @Test
    void itIsBuiltOnceAndKept() {
        showWithCache(folder).exits(0);
        List<Path> kept = Host.entries(folder.resolve("truesize"), "");
        assertThat(kept).hasSize(1);
        long built = kept.getFirst().toFile().lastModified();
        showWithCache(folder).exits(0);
        assertThat(kept.getFirst().toFile().lastModified()).isEqualTo(built);
    }

    enum Damage {
        EMPTIED,
        TRUNCATED,
        OVERWRITTEN,
        NOT_EXECUTABLE
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedOneIsBuiltAgain(Damage damage) throws IOException {
        showWithCache(folder).exits(0);
        Path kept = Host.entries(folder.resolve("truesize"), "").getFirst();
        byte[] whole = Files.readAllBytes(kept);
        byte[] half = Arrays.copyOf(whole, whole.length / 2);
        // Linux lets no one write to a program that is still ending.
        Files.delete(kept);
        Files.write(
                kept,
                switch (damage) {
                    case EMPTIED -> new byte[0];
                    case TRUNCATED -> half;
                    case OVERWRITTEN -> Arrays.copyOf(half, whole.length);
                    case NOT_EXECUTABLE -> whole;
                });
        assertThat(kept.toFile().setExecutable(damage != Damage.NOT_EXECUTABLE)).isTrue();

        assertThat(showWithCache(folder).exits(0).out()).contains("sizeof 16");
        assertThat(Host.entries(folder.resolve("truesize"), ""))
                .anyMatch(file -> Files.isExecutable(file) && file.toFile().length() == whole.length);
    }

    @Test
    void aCacheThatCannotBeWrittenIsDoneWithout() {
        assertThat(showWithCache(Tools.write(folder.resolve("a file"), ""))
                        .exits(0)
                        .out())
                .contains("sizeof 16");
    }

    @Test
    void aCrashOfLibclangIsAnOrdinaryError() {
        assertThat(Truesize.pipe("#pragma clang __debug parser_crash\n" + POINT, "show", "-")
                        .refusal())
                .contains("crashes clang itself");
    }

    @Test
    void whatTheParseReadsOrPrintsStaysOutOfTheConversation() {
        Tools.needLinux();
        assertThat(Truesize.pipe(
                                "#include \"/dev/stdin\"\n" + POINT,
                                "show",
                                "-",
                                "--",
                                "-Xclang",
                                "-fdump-record-layouts")
                        .exits(0)
                        .out())
                .contains("sizeof 16");
    }

    @Test
    void aWarningThatAPragmaRaisesIsNoError() {
        Truesize.pipe(
                        "#pragma clang diagnostic error \"-Wpadded\"\n#pragma clang diagnostic error \"-Wcomment\"\n/* /* */"
                                + POINT,
                        "show",
                        "-")
                .exits(0);
    }
}
