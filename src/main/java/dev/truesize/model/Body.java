package dev.truesize.model;

import java.util.List;
import java.util.Set;

/**
 * The text between the braces of a record, or of a block of ivars, cut into the pieces that can move. Offsets are in bytes.
 *
 *
 * @param location that of the type, as its declaration has it
 * @param name of the type, if it is an Objective-C class; otherwise empty
 * @param pieces in the order of the text. What lies between them, such as a member function, stays where it is
 * @param labels each {@code private:} or the like, after one for the start
 * @param obstacle why its text cannot be cut; empty if it can
 */
public record Body(
        Key key,
        Location location,
        String name,
        int start,
        int end,
        List<Piece> pieces,
        List<Label> labels,
        String obstacle) {
    public Body {
        pieces = List.copyOf(pieces);
        labels = List.copyOf(labels);
    }

    /** The real path of a file, and where in it a type is named. All files that see one definition give it one key. */
    public record Key(String path, int offset) {}

    /**
     * Members that are declared together, by one macro or in one {@code #if}, with their comments.
     *
     * @param members the labels of those that were read; an {@code #if} may leave none
     * @param earliest the end of the last declaration that it needs and that does not move
     * @param follows the positions of the pieces that declare something that it needs
     */
    public record Piece(int start, int end, List<String> members, int earliest, Set<Integer> follows) {
        public Piece {
            members = List.copyOf(members);
            follows = Set.copyOf(follows);
        }
    }

    /** From {@code offset} on, members have the access that {@code text} gives. */
    public record Label(int offset, String text) {}

    public String accessAt(int offset) {
        return labels.stream()
                .filter(label -> label.offset() <= offset)
                .reduce((_, later) -> later)
                .map(Label::text)
                .orElse("");
    }
}
