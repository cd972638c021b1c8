package dev.truesize.heap;

/**
 * The sizes that one site asked for.
 *
 * @param step the greatest common divisor of their differences; 0 if all were equal
 */
public record Requests(long smallest, long largest, long step) {
    public boolean areAll(long size) {
        return smallest == size && largest == size;
    }

    public boolean areMultiplesOf(long size) {
        return size > 0 && smallest >= 0 && largest > 0 && smallest % size == 0 && step % size == 0;
    }

    /** What is left of each after a header. */
    public Requests minus(long bytes) {
        return new Requests(smallest - bytes, largest - bytes, step);
    }
}
