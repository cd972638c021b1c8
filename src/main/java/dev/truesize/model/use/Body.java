package dev.truesize.model.use;

import dev.truesize.model.Location;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The text between the braces of a record, or of a block of ivars, cut into the pieces that can move. Offsets are in bytes.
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
     * @param paragraph the same for pieces with nothing between them: no blank line, heading, label or function
     * @param leads whether it comes first under a comment that may be a heading, and so had better stay there
     */
    public record Piece(
            int start,
            int end,
            List<String> members,
            int earliest,
            Set<Integer> follows,
            int paragraph,
            boolean leads,
            Optional<Group> group) {
        public Piece {
            members = List.copyOf(members);
            follows = Set.copyOf(follows);
        }
    }

    /** The lines of a Doxygen group, with the comments that open and close it. */
    public record Group(int start, int end) {}

    /** From {@code offset} on, members have the access that {@code text} gives. */
    public record Label(int offset, String text) {}

    /** The position of the last piece that starts at this offset or before it, or else of the first piece. */
    public int pieceAt(int offset) {
        return Math.max(
                0,
                (int) pieces.stream()
                                .takeWhile(piece -> piece.start() <= offset)
                                .count()
                        - 1);
    }

    /** Whether a piece makes up a paragraph by itself. */
    public boolean standsAlone(int piece) {
        return startsParagraph(piece) && startsParagraph(piece + 1);
    }

    /** True for the position after the last piece too. */
    public boolean startsParagraph(int piece) {
        return piece == 0
                || piece == pieces.size()
                || pieces.get(piece - 1).paragraph() != pieces.get(piece).paragraph();
    }

    public String accessAt(int offset) {
        return labels.stream()
                .filter(label -> label.offset() <= offset)
                .reduce((_, later) -> later)
                .map(Label::text)
                .orElse("");
    }
}
