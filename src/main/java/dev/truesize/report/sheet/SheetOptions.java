package dev.truesize.report.sheet;

import dev.truesize.layout.Part;

/**
 * How much {@code show} prints.
 *
 * @param expand whether the members of every nested record are listed; those of tagless ones always are
 * @param listsInherited whether the members of bases are listed even without {@code expand}
 */
public record SheetOptions(boolean expand, boolean explain, boolean listsInherited) {
    public static final SheetOptions BRIEF = new SheetOptions(false, false);

    public SheetOptions(boolean expand, boolean explain) {
        this(expand, explain, false);
    }

    /** A page has room for what a class inherits, its table pointers included. */
    public SheetOptions forPage() {
        return new SheetOptions(expand, explain, true);
    }

    public Part.Reach reach() {
        return expand ? Part.Reach.EVERY_RECORD : Part.Reach.TAGLESS;
    }
}
