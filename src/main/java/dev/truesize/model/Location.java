package dev.truesize.model;

import java.util.List;

/** A line of a source file. */
public record Location(String file, int line) implements Comparable<Location> {
    private static final List<String> SYSTEM_FOLDERS =
            List.of("/usr/include/", "/include/c++/", "/lib/gcc/", "/lib/gcc-cross/", "/lib/clang/", ".sdk/");

    /** Whether the file is in one of the folders where systems, SDKs and compilers keep their headers. */
    public boolean isInSystemHeader() {
        return file.equals("<built-in>") || SYSTEM_FOLDERS.stream().anyMatch(file::contains);
    }

    @Override
    public int compareTo(Location other) {
        return file.equals(other.file) ? Integer.compare(line, other.line) : file.compareTo(other.file);
    }

    @Override
    public String toString() {
        return line > 0 ? file + ":" + line : file;
    }
}
