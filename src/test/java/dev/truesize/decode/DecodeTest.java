package dev.truesize.decode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecodeTest {
    @TempDir
    Path folder;

    private static Truesize.Run decode(String dump, Object... args) {
        return Truesize.pipe(dump, "decode", "--dump", "-", List.of(args));
    }

    private static Map<String, String> values(Truesize.Run run) {
        return Truesize.objects(run.exits(0).json(), "fields").stream()
                .collect(Collectors.toMap(
                        field -> field.get("name").getAsString(),
                        field -> field.get("value").isJsonNull()
                                ? "missing"
                                : field.get("value").getAsString()));
    }

    /** The first word is a published isa, and the second that of the tutorials' 30-byte class. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(lldb) x/2gx person\n0x100550aa0: 0x001dffff7c68f0f1 0x0000001200006261\n",
                "\uFEFF(lldb) x person\r\n\r\n0x100550aa0: f1 f0 68 7c ff ff 1d 00 61 62 00 00 12 00 00 00  ..h|....ab 12 34\r\n",
                "(gdb) x/4wx &p\n0x100550AA0 <p>:\t0x7C68F0F1\t0x001DFFFF\n0x100550AA8 <p+8>:\t0x00006261\t0x00000012\n(gdb) "
            })
    void everyFormOfDumpGivesTheSameValues(String dump) {

        assertThat(values(decode(
                        dump, "examples/Person.m", "--type", "Person", "--target", "x86_64-macos", "--format", "json")))
                .containsEntry("isa", "class 0x7fff7c68f0f0, nonpointer, extra_rc 0")
                .containsEntry("_initial", "97 'a'")
                .containsEntry("_grade", "98 'b'")
                .containsEntry("_age", "18")
                .containsEntry("_name", "missing");
        assertThat(decode(dump, "examples/Person.m", "--type", "Person").out())
                .contains("The dump ends after 16 of 32 bytes");
    }

    @ParameterizedTest
    @CsvSource({
        "arm64-macos, 0xb000000000000012, true",
        "arm64-macos, 0x0000000000004155, false",
        "x86_64-macos, 0x0000000000004155, true"
    })
    void theTagBitDependsOnTheTarget(String target, String word, boolean tagged) {
        String dump = "0x10: 0x0000000000001000 0x0000000000000000\n0x20: " + word;
        assertThat(values(decode(dump, "examples/Person.m", "--type", "Person", "--target", target, "--format", "json"))
                        .get("_name")
                        .contains("tagged"))
                .isEqualTo(tagged);
    }

    @Test
    void bytesThatCWroteAreReadBack() {
        Path header = Tools.write(
                folder.resolve("s.h"),
                "struct s { int low : 5; unsigned high : 11; float f; long double wide; struct { short xy[2]; } at; char name[6]; _Bool on; };");
        Path source = Tools.write(folder.resolve("dump.c"), """
            #include <stdio.h>
            #include "s.h"
            static struct s value = {-7, 2000, 1.5f, -2.25L, {{3, -4}}, "hi", 1};
            int main(void) {
                for (unsigned i = 0; i < sizeof value; i++) printf("0x%x: 0x%02x\\n", 4096 + i, ((unsigned char *)&value)[i]);
            }
            """);
        Tools.clang(Tools.HOST, source, "-o", folder.resolve("dump"));
        Map<String, String> values = values(decode(Tools.succeed(folder.resolve("dump")), header, "--format", "json"));
        assertThat(values)
                .containsAllEntriesOf(Map.of(
                        "low", "-7", "high", "2000", "f", "1.5", "at.xy[1]", "-4", "name", "\"hi\"", "on", "true"));
        assertThat(values.get("wide")).endsWith("-2.25");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0x10: 0x01;0x40: 0x02|<stdin>:2: this address does not continue",
                "(gdb) x/2gd p;0x10: 12 34|<stdin>:1: this command does not show plain bytes",
                "0x10: 4711|'4711' is not",
                "hello|no line starts with an address"
            })
    void whatCannotBeReadIsRefusedWithItsCause(String dump, String message) {
        assertThat(decode(dump.replace(';', '\n'), "examples/Person.m", "--type", "Person")
                        .refusal())
                .contains(message);
    }
}
