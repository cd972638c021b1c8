package dev.truesize.audit.fix;

import static java.util.Objects.requireNonNull;

import dev.truesize.model.use.Body;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One body with its pieces in a new order. Nothing else in it changes, but for blank lines and labels that a move calls for. */
final class MovedText {
    private final String text;
    private final Plan plan;
    private final Body body;
    private final String lineBreak;

    /** The positions of the pieces that go in at each offset, in order. */
    private final NavigableMap<Integer, List<Integer>> arrivals = new TreeMap<>();

    private MovedText(String text, Plan plan, String lineBreak) {
        this.text = text;
        this.plan = plan;
        this.body = plan.body();
        this.lineBreak = lineBreak;
        int after = body.start();
        for (int i = 0; i < plan.indexes().size(); i++) {
            int index = plan.indexes().get(i);
            Body.Piece piece = body.pieces().get(index);
            if (plan.moved().contains(index)) {
                List<Integer> rest = plan.indexes().subList(i, plan.indexes().size());
                int least = Math.max(after, piece.earliest());
                after = outsideOtherGroups(piece, placeFor(piece, least, rest), least, rest);
                arrivals.computeIfAbsent(after, _ -> new ArrayList<>()).add(index);
            } else {
                after = piece.end();
            }
        }
    }

    /** A file after these plans. {@code text} has a character for each byte. */
    static String of(String text, List<Plan> plans) {
        String lineBreak = text.contains("\r\n") ? "\r\n" : "\n";
        StringBuilder out = new StringBuilder();
        int copied = 0;
        for (Plan plan : plans.stream()
                .sorted(Comparator.comparingInt(one -> one.body().start()))
                .toList()) {
            copied = new MovedText(text, plan, lineBreak).appendTo(out, copied);
        }
        return out.append(text, copied, text.length()).toString();
    }

    /** Right after the piece that it follows, unless its own paragraph or its own access starts only with the next. */
    private int placeFor(Body.Piece piece, int after, List<Integer> rest) {
        Optional<Body.Piece> next = rest.stream()
                .filter(index -> !plan.moved().contains(index))
                .map(body.pieces()::get)
                .findFirst();
        if (next.isEmpty()) {
            return after;
        }
        int beforeNext = next.get().start();
        String access = body.accessAt(piece.start());
        boolean joinsParagraph = next.get().paragraph() == piece.paragraph()
                && body.pieces().get(body.pieceAt(after - 1)).paragraph() != piece.paragraph();
        return after == body.start()
                        || joinsParagraph
                        || (!body.accessAt(after).equals(access)
                                && body.accessAt(beforeNext).equals(access))
                ? Math.max(after, beforeNext)
                : after;
    }

    /** A piece that would come first or last in a group of others stands before or after that group instead. */
    private int outsideOtherGroups(Body.Piece piece, int place, int least, List<Integer> rest) {
        return body.pieces().stream()
                .flatMap(other -> other.group().stream())
                .filter(group -> group.start() < place && place < group.end())
                .filter(group -> !piece.group().equals(Optional.of(group)))
                .findFirst()
                .map(group -> least <= group.start()
                        ? group.start()
                        : rest.stream()
                                        .anyMatch(index ->
                                                body.pieces().get(index).group().equals(Optional.of(group)))
                                ? place
                                : group.end())
                .orElse(place);
    }

    /** Copies the file from an offset up to the last change in this body, and returns how far that is. */
    private int appendTo(StringBuilder out, int from) {
        Map<Integer, Integer> departures = plan.moved().stream()
                .filter(index -> index >= 0 && index < body.pieces().size())
                .map(body.pieces()::get)
                .collect(Collectors.toMap(Body.Piece::start, Body.Piece::end));
        int copied = from;
        for (int at : new TreeSet<>(Stream.concat(arrivals.keySet().stream(), departures.keySet().stream())
                .toList())) {
            out.append(text, copied, Math.max(copied, at));
            copied = Math.max(copied, at);
            if (arrivals.containsKey(at)) {
                insert(arrivals.get(at), at, out);
                copied = Math.max(copied, Math.max(indentRest(at, out), afterRepeatedLabel(at)));
            }
            if (departures.containsKey(at)) {
                copied = leave(at, departures.get(at), out);
            }
        }
        return copied;
    }

    private void insert(List<Integer> pieces, int at, StringBuilder out) {
        String access = body.accessAt(at);
        boolean wantsRoom = false;
        for (int index : pieces) {
            Body.Piece piece = body.pieces().get(index);
            boolean isSetOff = isSetOff(index) && startsLine(at);
            if ((wantsRoom || isSetOff) && !endsInBlankLine(out) && !endsInOpening(out)) {
                out.append(lineBreak);
            }
            wantsRoom = isSetOff;
            access = label(access, body.accessAt(piece.start()), out);
            append(text.substring(piece.start(), piece.end()), startsLine(piece.start()) ? "" : memberIndent(), out);
        }
        if (wantsRoom && !text.startsWith(lineBreak, at) && !closesBody(at)) {
            out.append(lineBreak);
        }
        if (!endsSection(at)) {
            label(access, body.accessAt(at), out);
        }
        boolean isApart = out.charAt(out.length() - 1) == '\n' || text.charAt(at) == ' ' || at == body.end();
        out.append(startsLine(at) || isApart ? "" : " ");
    }

    /** Arrivals may have opened the section that starts on the next line. Returns where to go on copying. */
    private int afterRepeatedLabel(int at) {
        String access = body.accessAt(
                body.pieces().get(requireNonNull(arrivals.get(at)).getLast()).start());
        String line = indentAt(at) + access + lineBreak;
        boolean isOpened = startsLine(at) && !access.equals(body.accessAt(at));
        return isOpened && text.startsWith(line, at) ? at + line.length() : at;
    }

    /** The rest of a line that arrivals have split gets that line's indent. Returns where to go on copying. */
    private int indentRest(int at, StringBuilder out) {
        if (startsLine(at) || !endsWith(out, "\n") || at + 1 >= body.end()) {
            return at;
        }
        out.append(indentAt(at));
        return text.charAt(at) == ' ' ? at + 1 : at;
    }

    /** Whether a piece is a paragraph of several lines by itself, and so keeps a blank line on each side. */
    private boolean isSetOff(int index) {
        Body.Piece piece = body.pieces().get(index);
        return body.standsAlone(index)
                && text.substring(piece.start(), piece.end()).lines().count() > 1
                && (text.startsWith(lineBreak, piece.end())
                        || text.startsWith(lineBreak + lineBreak, piece.start() - 2 * lineBreak.length()));
    }

    private String label(String present, String wanted, StringBuilder out) {
        if (!wanted.equals(present)) {
            dropIfLast(present, out);
            append(
                    wanted,
                    body.labels().size() > 1 ? indentAt(body.labels().get(1).offset()) : "",
                    out);
        }
        return wanted;
    }

    /** Among whole lines a piece takes a line, and among members that share one it joins them, unless it is a directive. */
    private void append(String piece, String indent, StringBuilder out) {
        boolean onNewLine = out.charAt(out.length() - 1) == '\n';
        if (onNewLine) {
            out.append(indent).append(piece).append(piece.endsWith("\n") ? "" : lineBreak);
        } else if (piece.contains("#") || piece.contains("//")) {
            out.append(lineBreak).append(indent).append(piece).append(piece.endsWith("\n") ? "" : lineBreak);
        } else {
            out.append(out.charAt(out.length() - 1) == ' ' ? "" : " ").append(piece.strip());
        }
    }

    /** Returns where to go on copying. No line is joined to the next, and no run of blank lines or spaces grows. */
    private int leave(int start, int end, StringBuilder out) {
        if (endsSection(end) && !arrivals.containsKey(end)) {
            dropEmptiedLabel(start, end, out);
        }
        if (startsLine(start) && startsLine(end)) {
            if (endsInBlankLine(out) && closesBody(end)) {
                out.setLength(out.length() - lineBreak.length());
            }
            return (endsInBlankLine(out) || endsInOpening(out)) && text.startsWith(lineBreak, end)
                    ? end + lineBreak.length()
                    : end;
        }

        if (startsLine(end)) {
            while (out.charAt(out.length() - 1) == ' ') {
                out.setLength(out.length() - 1);
            }
            out.append(out.charAt(out.length() - 1) == '\n' ? "" : lineBreak);
            return end;
        }
        out.append(startsLine(start) ? indentAt(start) : "");
        return text.charAt(end) == ' ' ? end + 1 : end;
    }

    /** An access label goes with the last member under it, if it has a line to itself or stands right before the member. */
    private void dropEmptiedLabel(int start, int end, StringBuilder out) {
        String label = body.accessAt(start);
        if (startsLine(start) && startsLine(end)) {
            dropIfLast(label, out);
        } else if (!startsLine(start) && endsWith(out, " " + label + " ")) {
            out.setLength(out.length() - label.length() - 1);
        }
    }

    private static void dropIfLast(String label, StringBuilder out) {
        int line = out.lastIndexOf("\n", out.length() - 2) + 1;
        if (!label.isEmpty() && out.substring(line).strip().equals(label)) {
            out.setLength(line);
        }
    }

    /** Whether only space lies between an offset and the next label or the end of the body, and no piece arrives in it. */
    private boolean endsSection(int at) {
        int next = at;
        while (Character.isWhitespace(text.charAt(next))) {
            next++;
        }
        int following = next;
        return arrivals.subMap(at, false, next, true).isEmpty()
                && (next == body.end()
                        || body.labels().stream()
                                .anyMatch(label -> label.offset()
                                        == following + label.text().length()));
    }

    /** For a member that shared a line and gets its own. */
    private String memberIndent() {
        String outer = indentAt(body.start());
        return body.pieces().stream()
                .map(piece -> indentAt(piece.start() + 1))
                .filter(indent -> indent.length() > outer.length())
                .findFirst()
                .orElse(outer + "    ");
    }

    /** The line after a backslash is not blank: it ends the line above. */
    private boolean endsInBlankLine(StringBuilder out) {
        return endsWith(out, lineBreak + lineBreak) && !endsWith(out, "\\" + lineBreak + lineBreak);
    }

    private boolean endsInOpening(StringBuilder out) {
        return endsWith(out, "{" + lineBreak) || endsWith(out, ":" + lineBreak);
    }

    private static boolean endsWith(StringBuilder out, String end) {
        return out.substring(Math.max(0, out.length() - end.length())).equals(end);
    }

    private boolean closesBody(int at) {
        return at + indentAt(at).length() == body.end();
    }

    private boolean startsLine(int at) {
        return text.charAt(at - 1) == '\n';
    }

    private String indentAt(int at) {
        int start = text.lastIndexOf('\n', at - 1) + 1;
        int end = start;
        while (text.charAt(end) == ' ' || text.charAt(end) == '\t') {
            end++;
        }
        return text.substring(start, end);
    }
}
