package dev.truesize.model.use;

import dev.truesize.model.Location;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which text was read as code, and what the rest names. */
public sealed interface FileFact extends Fact {
    /** A file compiled cleanly, but for these lines. {@code bySource} is false if only a header brought the file in. */
    record Read(String path, Set<Integer> skippedLines, boolean bySource) implements FileFact {}

    /**
     * Code that was left out because a line was skipped.
     *
     * @param codePath the file in which the code counts, and whose static names it sees
     * @param location that line, or a use of the macro that the line defines
     * @param types those that the code can reach through the variables in scope
     */
    record Skipped(String path, int line, String codePath, Location location, List<String> words, List<String> types)
            implements FileFact {}

    /** What a skipped line may do with a pointer or a size. It counts unless some other parse read the line. */
    record IfUnread(String path, int line, Fact fact) implements FileFact {}

    /** A file of the project that was not read as code, and the first line that has each word. */
    record Unparsed(String path, String name, Map<String, Integer> words) implements FileFact {}

    /** A function in a template, and the types that it names. Its code is read only if something instantiates it. */
    record Template(String path, Location location, List<String> types) implements FileFact {}

    /** A string that can name symbols: assembly code, an alias, a new name, or what {@code dlsym} is asked for. */
    record Quoted(String path, Location location, List<String> words) implements FileFact {}

    /** A word in an Objective-C string, which a framework may take for a key. */
    record Key(String word, Location location) implements FileFact {}

    /** A symbol is looked up by a name that is made as the program runs, in that program itself or only in what it loads. */
    record LookUp(boolean inOwnProgram, Location location) implements FileFact {}

    /** A word that stands for these types: a tag or a typedef. */
    record Name(String word, List<String> types) implements FileFact {}

    /** The text takes the type with this name for a device's registers. */
    record Registers(String word, Use.Grade grade, Location location) implements FileFact {}

    /** A macro, the words that it expands to, and whether it joins any with {@code ##}. */
    record Macro(String name, List<String> words, boolean pastes) implements FileFact {}

    /** A sign that the program may run other code than was read, which is a doubt about every type. */
    record UnknownBuild(String predicate, Location location) implements FileFact {}

    /** A recipe defines a macro that the sources test, and they were read without that flag. */
    record MissingFlag(String flag, Location location) implements FileFact {}

    /** Why a source file counts as unread: its first error, or the first change that it took to parse. */
    record Uncompiled(Location location, String cause) implements FileFact {}

    /** A script takes a source file for text, and may make code from the order of its lines. */
    record Scraped(String path, Location location) implements FileFact {}

    /** What the command line or the project's layout says of a file. */
    record Standing(String path, Kind kind) implements FileFact {
        /** The standings that a file can have. */
        public enum Kind {
            NAMED,
            PUBLIC_HEADER,
            TEST_OR_EXAMPLE
        }
    }
}
