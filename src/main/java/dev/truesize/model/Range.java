package dev.truesize.model;

/** The values from {@code min} to {@code max}, both included. Most predictions are a single value. */
public record Range(long min, long max) {
    public static Range of(long value) {
        return new Range(value, value);
    }

    public boolean isExact() {
        return min == max;
    }

    public boolean contains(long value) {
        return min <= value && value <= max;
    }

    @Override
    public String toString() {
        return isExact() ? Long.toString(min) : max == Long.MAX_VALUE ? min + " or more" : min + " to " + max;
    }
}
