package dev.truesize.read.source.body;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;

import dev.truesize.model.use.InitialiserList;
import dev.truesize.model.use.InitialiserList.Slot;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts the initialiser list of one constructor into the initialisers of its members. Those of bases stay where they are. */
final class InitialiserListReader {
    private final Cursor definition;
    private final InitialiserList.Constructor constructor;
    private final SourceText file;
    private final Tokens code;
    private final List<Cursor> listed;
    private final int start;
    private final int bodyStart;

    /** {@code definition} has children, of which the last is its body. */
    InitialiserListReader(Cursor definition, InitialiserList.Constructor constructor, SourceText file) {
        this.definition = definition;
        this.constructor = constructor;
        this.file = file;
        this.code = file.code();
        this.listed = definition.children(CXCursor_MemberRef());
        this.start = definition.place().offset();
        this.bodyStart = Math.max(start, definition.children().getLast().start().offset());
    }

    /** Empty if no order of the members bears on the list. {@code obstacle} says why its file cannot be changed. */
    Optional<InitialiserList> read(Optional<String> obstacle) {
        if (file.directivesBetween(start, bodyStart).findAny().isPresent()) {
            return Optional.of(new InitialiserList.Fixed(constructor, membersInAnyBranch(), "has an #if in its list"));
        }
        if (listed.size() < 2) {
            return Optional.empty();
        }
        List<Integer> members =
                listed.stream().map(use -> offsetOf(use.referenced())).toList();
        Optional<String> reason = obstacle.or(() -> listed.stream().allMatch(this::isWrittenOut)
                ? Optional.empty()
                : Optional.of("has a macro in its list"));
        if (reason.isPresent()) {
            return Optional.of(new InitialiserList.Fixed(constructor, members, reason.get()));
        }
        List<Slot> slots = slots();
        return Optional.of(
                carryEveryComment(slots) && !mayJoinCommentToLine(slots) && !definesRecord()
                        ? new InitialiserList.Movable(constructor, members, slots)
                        : new InitialiserList.Fixed(
                                constructor,
                                members,
                                "has a comment between the entries of its list, or defines a class there,"));
    }

    private List<Integer> membersInAnyBranch() {
        Set<String> names = Set.copyOf(code.between(start, bodyStart).names());
        return Stream.concat(
                        listed.stream().map(Cursor::referenced),
                        definition.parent().children(CXCursor_FieldDecl()).stream()
                                .filter(field -> names.contains(field.name())))
                .map(InitialiserListReader::offsetOf)
                .distinct()
                .toList();
    }

    /** Whether the text is the member's name and its brackets, and nothing else, between two separators. */
    private boolean isWrittenOut(Cursor use) {
        int name = nameOf(use);
        return use.place().path().equals(definition.place().path())
                && code.get(name).is(use.name())
                && code.get(name - 1).is(":", ",")
                && code.get(name + 1).is("(", "{")
                && code.get(code.closing(name + 1) + 1).is(",", "{");
    }

    /** The constructors of a class inside the list would have lists of their own. */
    private boolean definesRecord() {
        Tokens list = code.between(listed.getFirst().place().offset(), bodyStart);
        return list.findAll("struct", "class", "union").anyMatch(list::opensRecord);
    }

    private List<Slot> slots() {
        List<Slot> withRemarks = new ArrayList<>();
        List<Slot> plain = new ArrayList<>();
        for (Cursor use : listed) {
            int name = nameOf(use);
            int close = code.closing(name + 1);
            int from = withCommentsBefore(name);
            int end = code.get(close).end();
            plain.add(new Slot(from, end, end, end));
            int last = close;
            while (code.get(last + 1).is(",", "{", "}") && !code.startsLine(last + 1)) {
                last++;
            }
            if (endsLine(last)) {
                withRemarks.add(new Slot(from, end, code.get(last).end(), endOfRemark(last)));
            }
        }
        // Remarks can change places only where each initialiser ends a line.
        return withRemarks.size() == plain.size() ? withRemarks : plain;
    }

    /** Whether nothing follows a token on its line, but for comments that end there. */
    private boolean endsLine(int index) {
        int line = code.get(index).line();
        return (code.startsLine(index + 1) || index + 1 == code.size())
                && file.comments().onLines(line, line).stream()
                        .noneMatch(comment -> comment.text().contains("\n"));
    }

    private int withCommentsBefore(int name) {
        Token before = code.get(name - 1);
        return file.comments().between(before.end(), code.get(name).start()).stream()
                .filter(comment -> comment.line() > before.line() || !code.startsLine(name))
                .mapToInt(Token::start)
                .findFirst()
                .orElse(code.get(name).start());
    }

    private int endOfRemark(int lastOnLine) {
        Token last = code.get(lastOnLine);
        return file.comments().onLines(last.line(), last.line()).stream()
                .mapToInt(Token::end)
                .reduce(last.end(), Math::max);
    }

    /** A comment that stayed behind would come to stand by another member. */
    private boolean carryEveryComment(List<Slot> slots) {
        Token beforeColon = code.get(code.findLast(nameOf(listed.getFirst()), ":") - 1);
        return file.comments().between(beforeColon.end(), bodyStart).stream()
                .filter(comment -> comment.line() > beforeColon.line()
                        || comment.start() >= slots.getFirst().start())
                .allMatch(comment -> slots.stream()
                        .anyMatch(slot -> (slot.start() <= comment.start() && comment.end() <= slot.end())
                                || (slot.remarkStart() <= comment.start() && comment.end() <= slot.remarkEnd())));
    }

    /** A comment above one initialiser could come to follow another that does not end its line. */
    private boolean mayJoinCommentToLine(List<Slot> slots) {
        return IntStream.range(0, slots.size())
                        .anyMatch(i -> code.startsLine(nameOf(listed.get(i)))
                                && slots.get(i).start() < listed.get(i).place().offset())
                && listed.stream()
                        .skip(1)
                        .map(this::nameOf)
                        .anyMatch(name -> !code.startsLine(name) && !code.startsLine(name - 1));
    }

    private int nameOf(Cursor use) {
        return code.indexAt(use.place().offset());
    }

    private static int offsetOf(Cursor field) {
        return field.place().offset();
    }
}
