package dev.truesize.read.heap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A statement is cut out of source at any column, so its brackets need not match. */
class StatementTest {
    private static final List<String> TOKENS = List.of(
            "(",
            ")",
            "[",
            "]",
            "<",
            ">",
            "*",
            "+",
            ",",
            "=",
            "->",
            ".",
            "::",
            "a",
            "sizeof",
            "offsetof",
            "new",
            "return",
            "static_cast");

    @Test
    void anyTokensGiveOnlyPiecesOfThemselves() {
        Random random = new Random(1);
        Supplier<List<String>> tokens = () -> random.ints(random.nextInt(9), 0, TOKENS.size())
                .mapToObj(TOKENS::get)
                .toList();
        for (int i = 0; i < 20_000; i++) {
            Statement statement = new Statement(tokens.get(), tokens.get());
            List<String> all = Stream.concat(statement.before().stream(), statement.after().stream())
                    .toList();
            List<List<String>> pieces = new ArrayList<>(statement.arguments());
            pieces.add(statement.assignedTo());
            Stream.concat(statement.sizes().stream(), statement.news().stream())
                    .forEach(operand -> pieces.add(operand.tokens()));
            assertThat(pieces).allMatch(piece -> Collections.indexOfSubList(all, piece) >= 0);
        }
    }
}
