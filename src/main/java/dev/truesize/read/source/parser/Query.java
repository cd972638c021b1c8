package dev.truesize.read.source.parser;

import java.util.function.Function;

/**
 * A question about a node that {@code native/parser/questions.h} answers: one of its own functions, or one of libclang's after a
 * word for its result.
 */
public record Query<A>(String name, Function<Reply, A> answer, Ahead ahead) {
    /** When it may be put to nodes that nobody has asked about yet. It has to be cheap, and safe on any node of a kind. */
    public enum Ahead {
        ALWAYS,
        /** libclang can crash on the parts of a template, and their names can be huge. */
        EXCEPT_IN_CPP,
        NEVER
    }

    public static Query<Boolean> whether(String function, Ahead ahead) {
        return new Query<>("int " + function, Reply::truth, ahead);
    }

    public static Query<Integer> integer(String function, Ahead ahead) {
        return new Query<>("int " + function, Reply::integer, ahead);
    }

    public static Query<Long> longInteger(String function, Ahead ahead) {
        return new Query<>("long " + function, Reply::longInteger, ahead);
    }

    static Query<String> text(String function, Ahead ahead) {
        return new Query<>("string " + function, Reply::text, ahead);
    }

    static Query<Cursor> cursor(String function, Ahead ahead) {
        return new Query<>("cursor " + function, Reply::cursor, ahead);
    }

    static Query<ClangType> type(String function, Ahead ahead) {
        return new Query<>("type " + function, Reply::type, ahead);
    }
}
