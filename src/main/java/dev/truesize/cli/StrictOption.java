package dev.truesize.cli;

/** The option of every command that ends in a verdict. */
final class StrictOption {
    boolean strict;

    void declare(Options options) {
        options.flag("--strict", on -> strict = on, "Exit 3 if anything was not compared, even what you did not name.");
    }
}
