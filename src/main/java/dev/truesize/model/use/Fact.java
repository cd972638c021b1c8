package dev.truesize.model.use;

/**
 * One thing that a file shows about the use of types. A type is known by clang's USR, which is the same in every file, and
 * a file by its real path. The files that include one header yield equal facts about it.
 */
public sealed interface Fact
        permits Reflection, ObjectFact, TypeFact, Use, Symbol, Step, Handover, SizeFact, FileFact {}
