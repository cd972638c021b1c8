package dev.truesize.audit.safety;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Harmless code about which some version of libclang cannot be asked every question. */
class LibclangTrapsTest extends Outcomes {
    @ParameterizedTest
    @ValueSource(
            strings = {"return text[1];", "n = __builtin_popcount(sizeof x.b); strncpy(text, text + 4, sizeof n);"})
    void theParserSurvives(String code) {
        project(
                "m.c",
                "#include <string.h>\n" + LOOSE
                        + "int main(int n, char **all) { struct s x = {.a = 1}; char text[8] = {0}; " + code + " }\n");

        assertThat(outcome(folder)).isEqualTo("safe");
    }
}
