package dev.truesize.read.binary.container;

import dev.truesize.target.Target;

/** Code for one target: a program, a library or an object file. */
public sealed interface ObjectFile permits Elf, MachO, Coff {
    Target target();

    DebugSections debugSections();
}
