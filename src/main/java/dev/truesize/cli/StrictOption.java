package dev.truesize.cli;

import picocli.CommandLine.Option;

/** The option of every command that ends in a verdict. */
final class StrictOption {
    @Option(names = "--strict", description = "Exit 3 if anything was not compared, even what you did not name.")
    boolean strict;
}
