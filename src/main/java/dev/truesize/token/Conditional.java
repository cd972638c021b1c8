package dev.truesize.token;

import java.util.List;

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
}
