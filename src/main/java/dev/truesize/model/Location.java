package dev.truesize.model;

/** A line of a source file. */
public record Location(String file, int line) implements Comparable<Location> {
    @Override
    public int compareTo(Location other) {
        return file.equals(other.file) ? Integer.compare(line, other.line) : file.compareTo(other.file);
    }

    @Override
    public String toString() {
        return line > 0 ? file + ":" + line : file;
    }
}
