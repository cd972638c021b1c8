package dev.truesize.report;

/**
 * How much {@code show} prints.
 *
 * @param expand whether the members of every nested record are listed; those of tagless ones always are
 */
public record ShowOptions(boolean expand, boolean explain) {
    public static final ShowOptions BRIEF = new ShowOptions(false, false);
}
