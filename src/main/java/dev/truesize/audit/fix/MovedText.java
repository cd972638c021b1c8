package dev.truesize.audit.fix;

import dev.truesize.model.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A file with the pieces of one body in a new order. Nothing else in it changes. */
final class MovedText {
    private final String text;
    private final Plan plan;
    private final Body body;
    private final String lineBreak;

    /** The pieces that go in at each offset, in order. */
    private final NavigableMap<Integer, List<Body.Piece>> arrivals = new TreeMap<>();

    /** {@code text} has a character for each byte. */
    MovedText(String text, Plan plan) {
        this.text = text;
        this.plan = plan;
        this.body = plan.body();
        this.lineBreak = text.contains("\r\n") ? "\r\n" : "\n";
        int after = body.start();
        for (int i = 0; i < plan.indexes().size(); i++) {
            Body.Piece piece = body.pieces().get(plan.indexes().get(i));
            if (plan.moved().contains(plan.indexes().get(i))) {
                after = placeFor(
                        piece,
                        Math.max(after, piece.earliest()),
                        plan.indexes().subList(i, plan.indexes().size()));
                arrivals.computeIfAbsent(after, _ -> new ArrayList<>()).add(piece);
            } else {
                after = piece.end();
            }
        }
    }

    /** Right after the piece that it follows, unless it has its own access only right before the next. */
    private int placeFor(Body.Piece piece, int after, List<Integer> rest) {
        int beforeNext = rest.stream()
                .filter(index -> !plan.moved().contains(index))
                .map(index -> body.pieces().get(index).start())
                .findFirst()
                .orElse(after);
        String access = body.accessAt(piece.start());
        return after == body.start()
                        || (!body.accessAt(after).equals(access)
                                && body.accessAt(beforeNext).equals(access))
                ? Math.max(after, beforeNext)
                : after;
    }

    String whole() {
        Map<Integer, Integer> departures = plan.moved().stream()
                .filter(index -> index >= 0)
                .map(body.pieces()::get)
                .collect(Collectors.toMap(Body.Piece::start, Body.Piece::end));
        StringBuilder out = new StringBuilder();
        int copied = 0;
        for (int at : new TreeSet<>(Stream.concat(arrivals.keySet().stream(), departures.keySet().stream())
                .toList())) {
            out.append(text, copied, Math.max(copied, at));
            copied = Math.max(copied, at);
            if (arrivals.containsKey(at)) {
                insert(arrivals.get(at), at, out);
            }
            if (departures.containsKey(at)) {
                copied = leave(at, departures.get(at), out);
            }
        }
        return out.append(text, copied, text.length()).toString();
    }

    private void insert(List<Body.Piece> pieces, int at, StringBuilder out) {
        String access = body.accessAt(at);
        for (Body.Piece piece : pieces) {
            access = label(access, body.accessAt(piece.start()), out);
            append(
                    text.substring(piece.start(), piece.end()),
                    startsLine(piece.start()) ? "" : indentAt(piece.start()),
                    out);
        }
        label(access, body.accessAt(at), out);
        out.append(startsLine(at) || out.charAt(out.length() - 1) == '\n' || text.charAt(at) == ' ' ? "" : " ");
    }

    private String label(String present, String wanted, StringBuilder out) {
        if (!wanted.equals(present)) {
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
        if (startsLine(start) && startsLine(end)) {
            boolean afterBlank = out.length() > 2 * lineBreak.length()
                    && out.substring(out.length() - 2 * lineBreak.length()).equals(lineBreak + lineBreak);
            return afterBlank && text.startsWith(lineBreak, end) ? end + lineBreak.length() : end;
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

    private boolean startsLine(int at) {
        return text.charAt(at - 1) == '\n';
    }

    private String indentAt(int at) {
        String line = text.substring(text.lastIndexOf('\n', at - 1) + 1);
        return line.substring(
                0, (int) line.chars().takeWhile(c -> c == ' ' || c == '\t').count());
    }
}
