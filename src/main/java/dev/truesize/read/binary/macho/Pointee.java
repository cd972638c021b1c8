package dev.truesize.read.binary.macho;

/** What a pointer in the file will hold once it is loaded. */
sealed interface Pointee {
    /** Nothing. Address 0 is a real place in an object file, and so cannot stand for this. */
    record Null() implements Pointee {}

    /** A place in this file. */
    record Address(long value) implements Pointee {}

    /**
     * A symbol that is looked up by name.
     *
     * @param library which of the file's libraries has it, counting from 1; 0 or less if none is named
     */
    record Import(String symbol, int library) implements Pointee {}

    /** The three ways in which files encode their pointers. */
    sealed interface Encoding permits Relocations, ClassicBinds, ChainedFixups {
        Pointee at(long address);
    }
}
