package dev.truesize.read.source.parser;

/** A cursor or a type of one parse. The parser numbers them in the order that it first names them. */
sealed interface Node permits Cursor, ClangType {
    TranslationUnit owner();

    int number();

    int kind();

    default boolean is(int kind) {
        return kind() == kind;
    }

    default <A> A ask(Query<A> query) {
        return owner().answers().of(this, query);
    }
}
