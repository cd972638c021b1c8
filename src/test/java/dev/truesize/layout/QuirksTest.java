package dev.truesize.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.NamedRecord;
import dev.truesize.read.DeclarationReader;
import dev.truesize.read.Reading;
import dev.truesize.target.Abi;
import dev.truesize.target.Compiler;
import dev.truesize.target.Quirk;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Proves each {@link Quirk}: GCC agrees with the model on its example, and the model needs the quirk to get there. */
class QuirksTest {
    static final List<String> FILES =
            List.of("x86_64-linux.h", "x86_64-linux.cpp", "i386-linux.h", "arm64-linux.cpp", "x86_64-mingw.cpp");

    private static Target targetOf(String file) {
        return Targets.named(file.substring(0, file.indexOf('.')));
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void gccAgreesWithTheModel(String file) {
        String target = targetOf(file).name();
        GccRulesTest.crossTool(target, file.endsWith(".cpp") ? "g++" : "gcc");
        Truesize.run(
                        "verify",
                        Tools.resource("quirks/" + file),
                        "--target",
                        target,
                        "--cc",
                        GccRulesTest.crossTool(target, "gcc"),
                        "--require",
                        "compiled")
                .exits(0);
    }

    @Test
    void everyQuirkDecidesTheLayoutOfItsExample() {
        List<Quirk> deciding = new ArrayList<>();
        for (String file : FILES) {
            Reading reading = read(file);
            Abi gcc = reading.abi().withFamily(Compiler.Family.GCC);
            for (NamedRecord record : reading.declarations().records()) {
                Arrays.stream(Quirk.values())
                        .filter(quirk ->
                                quirk.name().equalsIgnoreCase(record.record().tag()))
                        .filter(quirk -> !figures(record, gcc).equals(figures(record, without(quirk, gcc))))
                        .forEach(deciding::add);
            }
        }
        assertThat(deciding).containsExactlyInAnyOrder(Quirk.values());
    }

    private static Reading read(String file) {
        ReadRequest request = ReadRequest.of(new Input.AtPath(Tools.resource("quirks/" + file)), List.of());
        return Tools.with(toolchain -> new DeclarationReader(request, toolchain, _ -> {}).read(targetOf(file)));
    }

    private static Abi without(Quirk quirk, Abi abi) {
        Compiler all = abi.compiler();
        return abi.withCompiler(new Compiler(
                all.family(), all.version(), all.alignsWideBitIntTo16(), EnumSet.complementOf(EnumSet.of(quirk))));
    }

    private static List<Object> figures(NamedRecord record, Abi abi) {
        RecordLayout layout = new Layouts(abi).of(record);
        return List.of(layout.size(), layout.align(), layout.bitOffsets(), layout.baseOffsets());
    }
}
