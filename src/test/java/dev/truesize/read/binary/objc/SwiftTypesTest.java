package dev.truesize.read.binary.objc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.toolchain.process.Host;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Swift's type records, written in assembly as its ABI lays them out, since the tests have no Swift compiler. */
class SwiftTypesTest {
    /** One class is in the class list, with Swift's bit set in its data pointer. 0x80 marks a generic type. */
    private static final String TYPES = """
        .section __TEXT,__const
        .p2align 2
        _plain: .long 0x80000050
        _generic: .long 0x800000d0
        _point: .long 0x51
        _pair: .long 0xd1
        _unique: .long 0x51
        _choice: .long 0x52
        _name: .asciz "_TtC3App5Plain"
        .section __DATA,__objc_const
        .p2align 3
        _ro: .long 2, 0, 16, 0
             .quad 0, _name, 0, 0, 0, 0, 0
        .section __DATA,__objc_data
        .p2align 3
        _class: .quad _class, 0, 0, 0, _ro + 2
        .section __DATA,__objc_classlist,regular,no_dead_strip
        .p2align 3
        .quad _class
        .section __TEXT,__swift5_types2,regular,no_dead_strip
        .p2align 2
        _second: .long _unique - _second
        .section __TEXT,__swift5_types,regular,no_dead_strip
        .p2align 2
        _r1: .long _plain - _r1
        _r2: .long _generic - _r2
        _r3: .long _point - _r3
        _r4: .long _pair - _r4
        _r5: .long _choice - _r5
        """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "html"})
    void everyFormatSaysHowManyWereNotRead(String format) {
        Path file = link(TYPES);
        for (String command : List.of("show", "audit")) {
            assertThat(Truesize.run(command, file, "--format", format).exits(0).text())
                    .contains("App.Plain", "5 Swift types", "1 class, 3 structs, 1 enum;");
        }
    }

    @Test
    void aStrictAuditIsIncomplete() {
        Truesize.run("audit", link(TYPES), "--strict").exits(3);
    }

    @Test
    void nothingIsSaidWhenEveryTypeWasRead() {
        Truesize.run("audit", link(TYPES.replaceAll("(?m)^(_second|_r[2-5]):.*", "")), "--strict")
                .exits(0);
    }

    @Test
    void aFileWithNoClassListStillCountsItsTypes() {
        assertThat(Truesize.run("show", link(TYPES.replace("__objc_classlist", "__other")))
                        .text())
                .contains("6 Swift types", "2 classes, 3 structs, 1 enum;");
    }

    @Test
    void anObjectFileGivesOnlyTheNumber() {
        assertThat(Truesize.run("show", build(TYPES, List.of("-c"))).exits(0).text())
                .contains("5 Swift types", "5 of unknown kind");
    }

    @Test
    void recordsThatLeadNowhereAreCountedAndPaddingIsNot() {
        assertThat(Truesize.run("show", link(TYPES + ".long 0, 0x7ffffff0, -0x7ffffff0, 5\n"))
                        .exits(0)
                        .text())
                .contains("8 Swift types", "1 enum, 3 of unknown kind");
    }

    @ParameterizedTest
    @ValueSource(longs = {-4, 1L << 40, 40_000})
    void aSectionLargerThanTheFileIsDamage(long size) throws IOException {
        Path file = build(TYPES, List.of("-c"));
        byte[] bytes = Files.readAllBytes(file);
        int header = new String(bytes, StandardCharsets.ISO_8859_1).indexOf("__swift5_types\0");
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putLong(header + 40, size);
        assertThat(Truesize.run("show", Files.write(file, bytes)).refusal()).contains("damaged");
    }

    private Path link(String assembly) {
        return build(
                assembly, List.of("-dynamiclib", "-nostdlib", Host.current().isMac() ? "-lSystem" : "-fuse-ld=lld"));
    }

    private Path build(String assembly, List<String> flags) {
        Path output = folder.resolve("app");
        Tools.clang(Targets.ARM64_MACOS, "-w", flags, Tools.write(folder.resolve("app.s"), assembly), "-o", output);
        return output;
    }
}
