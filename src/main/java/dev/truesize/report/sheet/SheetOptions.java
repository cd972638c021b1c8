package dev.truesize.report.sheet;

import dev.truesize.layout.Part;

/**
 * How much {@code show} prints.
 *
 * @param expand whether the members of every nested record are listed; those of tagless ones always are
 */
public record SheetOptions(boolean expand, boolean explain) {
    public static final SheetOptions BRIEF = new SheetOptions(false, false);

    public Part.Reach reach() {
        return expand ? Part.Reach.EVERY_RECORD : Part.Reach.TAGLESS;
    }
}
