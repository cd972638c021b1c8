package dev.truesize.read.binary.swift;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The model alone, on declarations with no stored figures. The expected ones are published in Swift's repository: in
 * {@code stdlib/toolchain/legacy_layouts} for the system's types, and in {@code docs/ABI/TypeLayout.rst} for the others.
 */
class SwiftRulesTest {
    private static final String INT32 = "s5Int32V";
    private static final String CLOSURE = "yyc";

    private static Truesize.Run shown;

    @BeforeAll
    static void show(@TempDir Path folder) {
        Path file = new SwiftModule("App")
                .struct("S", "x:Si", "y:s5UInt8V")
                .struct("S2", "x:s5UInt8V", "s:{S}", "y:s5UInt8V")
                .struct("Empty")
                .struct("ContainsEmpty", "x:Si", "y:{Empty}", "z:Si")
                .enumeration("IntOrInfinity", "Int:Si", "NegInfinity", "PosInfinity")
                .enumeration("NWError", "posix:" + INT32, "dns:" + INT32, "tls:" + INT32)
                .enumeration("State", "waiting:{NWError}", "failed:{NWError}", "setup", "ready", "cancelled")
                .enumeration("Status", "satisfied", "unsatisfied", "requiresConnection")
                .enumeration("KeyStrategy", "custom:" + CLOSURE, "useDefaultKeys", "convertToSnakeCase")
                .enumeration(
                        "DateStrategy", "formatted:So15NSDateFormatterC", "custom:" + CLOSURE, "deferred", "iso8601")
                .enumeration("FloatStrategy", "convertToString:SS_S2St", "throw")
                .enumeration("Interval", "seconds:Si", "milliseconds:Si", "microseconds:Si", "nanoseconds:Si", "never")
                .struct("Iterator", "data:10Foundation4DataV", "buffer:s6UInt64V_A3Bt", "idx:Si", "endIdx:Si")
                .link(folder);
        shown = Truesize.run("show", file, "--format", "json").exits(0);
    }

    @ParameterizedTest
    @CsvSource({
        "NWError, 5, 4, 253",
        "State, 5, 4, 61",
        "Status, 1, 1, 253",
        "KeyStrategy, 16, 8, 2147483645",
        "DateStrategy, 17, 8, 253",
        "FloatStrategy, 48, 8, 2147483646",
        "Interval, 9, 8, 251",
        "Iterator, 64, 8, 12",
        "IntOrInfinity, 9, 8, 0"
    })
    void givesThePublishedFigures(String name, int size, int align, long extraInhabitants) {
        JsonObject type = shown.type("App." + name);
        assertThat(type.get("size").getAsInt()).isEqualTo(size);
        assertThat(type.get("align").getAsInt()).isEqualTo(align);
        assertThat(type.get("extraInhabitants").getAsLong()).isEqualTo(extraInhabitants);
        assertThat(type.get("confirmed").getAsBoolean()).isFalse();
    }

    @Test
    void aPropertyLiesInTheTailPaddingOfTheOneBefore() {
        JsonObject type = shown.type("App.S2");
        assertThat(Truesize.offsets(type)).containsExactly(0, 8, 17);
        assertThat(type.get("size").getAsInt()).isEqualTo(18);
        assertThat(type.get("stride").getAsInt()).isEqualTo(24);
    }

    @Test
    void anEmptyStructTakesNoRoomButHasAStride() {
        assertThat(shown.type("App.ContainsEmpty").get("size").getAsInt()).isEqualTo(16);
        assertThat(shown.type("App.Empty").get("stride").getAsInt()).isEqualTo(1);
    }
}
