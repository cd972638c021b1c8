package dev.truesize.token;

import java.util.List;
import java.util.stream.IntStream;

/** All from an {@code #if} to its {@code #endif}. {@code branches} are the directives that open each branch. */
public record Conditional(List<Directive> branches, Directive endif) {
    public int start() {
        return branches.getFirst().start();
    }

    public int end() {
        return endif.end();
    }

    public boolean holds(int offset) {
        return start() <= offset && offset < end();
    }

    public int line() {
        return branches.getFirst().line();
    }

    /** The code of each branch. */
    public List<Tokens> bodiesIn(Tokens code) {
        return IntStream.range(0, branches.size())
                .mapToObj(i -> code.between(
                        branches.get(i).end(),
                        i + 1 < branches.size() ? branches.get(i + 1).start() : endif.start()))
                .toList();
    }
}
