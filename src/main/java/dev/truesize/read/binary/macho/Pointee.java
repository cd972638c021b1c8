package dev.truesize.read.binary.macho;

import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.MachO;

/** What a pointer in the file will hold once it is loaded. */
public sealed interface Pointee {
    /** Nothing. Address 0 is a real place in an object file, and so cannot stand for null. */
    record Null() implements Pointee {}

    /** A place in this file. */
    record Address(long value) implements Pointee {}

    /**
     * A symbol that is looked up by name.
     *
     * @param library which of the file's libraries has it, counting from 1; 0 or less if none is named
     */
    record Import(String symbol, int library) implements Pointee {}

    /**
     * What a 32-bit distance leads to.
     *
     * @param throughGot whether the linker has yet to make the pointer that it leads to, which will hold {@code pointee}
     */
    record Relative(Pointee pointee, boolean throughGot) {
        /** In a linked file the distance is final. */
        static Relative stored(MachO image, long address) {
            int distance = (int) image.u32(address);
            return new Relative(distance == 0 ? new Null() : new Address(address + distance), false);
        }
    }

    /** The three ways in which files encode their pointers. */
    sealed interface Encoding permits Relocations, ClassicBinds, ChainedFixups {
        Pointee at(long address);

        Relative relative(long address);

        static Encoding of(MachO image) {
            return image.isObjectFile()
                    ? new Relocations(image)
                    : image.command(ChainedFixups.COMMAND)
                            .<Encoding>map(
                                    at -> new ChainedFixups(image, image.bytes().u32(at + 8)))
                            .or(() -> image.command(ClassicBinds.COMMAND)
                                    .map(at -> new ClassicBinds(
                                            image,
                                            image.bytes().u32(at + 16),
                                            image.bytes().u32(at + 20))))
                            .orElseThrow(
                                    () -> new DamageException(
                                            "it has types, but neither binds nor chained fixups, as in a library cut out of the dyld cache"));
        }
    }
}
