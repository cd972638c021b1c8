package dev.truesize.testing.browser;

/** The few things that each browser's own protocol has to do. */
interface Driver extends AutoCloseable {
    int PATIENCE_SECONDS = 60;

    /** Returns when the page has loaded. */
    void navigate(String url);

    /** The value of an expression, which is a string or a promise of one. */
    String evaluate(String expression);

    void click(int x, int y);

    /** A character, or the name of a key. */
    void press(String key);

    void resize(int width, int height);

    @Override
    void close();
}
