package dev.truesize.read.source;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXAccessSpecifier;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StructDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;

import dev.truesize.model.Body;
import dev.truesize.model.Field;
import dev.truesize.model.Location;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts the text of a record, or of a block of ivars, into pieces that can move. */
final class BodyReader {
    private static final Pattern DIRECTIVE =
            Pattern.compile("(?m)^[ \\t]*#[ \\t]*(\\w*)[ \\t]*(\\w*)(?:[^\\n\\\\]++|\\\\\\r?\\n|\\\\)*+\\n?");
    private static final Pattern OBJC_LABEL = Pattern.compile("@(?:private|protected|public|package)\\b");
    private static final Pattern CPP_LABEL = Pattern.compile("\\b(?:private|protected|public)\\s*:(?!:)");

    private static final Pattern OPERAND = Pattern.compile("(?:decltype|sizeof|alignof|alignas)\\s*\\(\\s*(?=(\\w+))");

    private final Cursor owner;
    private final String path;
    private final String text;
    private final String code;
    private final List<Span> spans = new ArrayList<>();
    private final List<Body.Label> labels = new ArrayList<>();
    private int start;
    private int end;
    private String obstacle = "";

    /** A stretch of the body, the members in it, and the names that it declares. One without members stays, unless it is an {@code #if}. */
    private static final class Span {
        final List<String> members = new ArrayList<>();
        final Set<String> declares = new HashSet<>();
        int start;
        int end;
        boolean moves;

        Span(int start, int end) {
            this.start = start;
            this.end = end;
        }
    }

    /** The file's {@code text} and {@code code}, which has no comments, have a character for each byte. */
    BodyReader(Cursor owner, String text, String code) {
        this.owner = owner;
        this.path = owner.place().path();
        this.text = text;
        this.code = code;
    }

    /** {@code members} are the fields or ivars, anonymous ones included. */
    Body read(Body.Key key, Location location, String className, List<Cursor> members) {
        int first = members.getFirst().start().offset();
        int open = code.indexOf('{', owner.place().offset());
        start = open < first
                        && members.stream()
                                .allMatch(member -> member.start().path().equals(path))
                ? open + 1
                : 0;
        end = start > owner.start().offset() ? CText.closing(code, start - 1, '{', '}') : -1;
        if (end < members.getLast().start().offset()
                || (className.isEmpty() && end != owner.end().offset() - 1)) {
            return new Body(
                    key, location, className, 0, 0, List.of(), List.of(), "a macro or an #include writes its members");
        }
        addLabels(className);
        Set<String> operands = OPERAND.matcher(code)
                .region(start, end)
                .results()
                .map(operand -> operand.group(1))
                .collect(Collectors.toSet());
        members.forEach(member -> addMember(member, operands));
        (className.isEmpty() ? owner.children() : List.<Cursor>of())
                .stream()
                        .filter(child -> !child.is(CXCursor_FieldDecl())
                                && child.start().path().equals(path)
                                && child.start().offset() >= start
                                && child.start().offset() < end)
                        .forEach(this::addOther);
        addDirectives();
        mergeOverlaps();
        complete();
        return new Body(key, location, className, start, end, pieces(), labels, obstacle);
    }

    private void addLabels(String className) {
        if (className.isEmpty()) {
            labels.add(new Body.Label(
                    start,
                    owner.is(CXCursor_ClassDecl())
                                    || code.substring(owner.start().offset(), start)
                                            .matches("(?s)template.*\\bclass\\s+[^<>,=]*(:.*)?\\{")
                            ? "private:"
                            : "public:"));
            owner.children(CXCursor_CXXAccessSpecifier())
                    .forEach(label -> labels.add(new Body.Label(label.end().offset(), label.access() + ":")));
            return;
        }
        labels.add(new Body.Label(start, owner.is(CXCursor_ObjCInterfaceDecl()) ? "@protected" : "@private"));
        OBJC_LABEL.matcher(code).region(start, end).results().forEach(label -> {
            labels.add(new Body.Label(label.end(), label.group()));
            spans.add(new Span(label.start(), label.end()));
        });
    }

    private void addMember(Cursor member, Set<String> operands) {
        String name = member.name();
        boolean nameless = name.isEmpty() || name.contains(" ") || name.contains("(");
        Span span = spanOf(member);
        span.moves = true;
        span.members.add(!nameless ? name : member.bitWidth().isPresent() ? Field.FILLER_LABEL : "(anonymous)");
        // In C++ a later member's type can name this one, as in decltype.
        if (operands.contains(name)) {
            span.declares.add(name);
        }
    }

    private void addOther(Cursor declaration) {
        Span span = spanOf(declaration);
        if (!Scopes.isFunction(declaration) && !declaration.is(CXCursor_CXXAccessSpecifier())) {
            span.declares.add(declaration.name());
            declaration
                    .descendants(
                            CXCursor_EnumConstantDecl(),
                            CXCursor_StructDecl(),
                            CXCursor_UnionDecl(),
                            CXCursor_EnumDecl())
                    .forEach(inner -> span.declares.add(inner.name()));
        }
    }

    private Span spanOf(Cursor declaration) {
        int from = declaration.start().offset();
        spans.add(new Span(from, Math.max(from + 1, declaration.end().offset())));
        return spans.getLast();
    }

    /** An {@code #if} moves whole, with the members of all its branches. A {@code #define} stays. */
    private void addDirectives() {
        Deque<Integer> open = new ArrayDeque<>();
        for (MatchResult directive : DIRECTIVE
                .matcher(code)
                .region(start, end)
                .useAnchoringBounds(false)
                .results()
                .toList()) {
            String word = directive.group(1);
            if (word.startsWith("if")) {
                open.push(directive.start());
            } else if (word.equals("define")) {
                spans.add(new Span(directive.start(), directive.end() - 1));
                spans.getLast().declares.add(directive.group(2));
            } else if (word.equals("endif") && !open.isEmpty()) {
                addConditional(new Span(open.pop(), directive.end() - 1));
            } else if (!(word.startsWith("el") && !open.isEmpty())
                    && !word.equals("error")
                    && !directive.group(2).equals("mark")) {
                obstacle = "it has a #" + word + " among its members";
            }
        }
        obstacle = open.isEmpty() ? obstacle : "an #if starts among its members and ends after them";
    }

    private void addConditional(Span block) {
        block.moves = true;
        spans.add(block);
        if (Stream.of(OBJC_LABEL, CPP_LABEL)
                .anyMatch(label ->
                        label.matcher(code).region(block.start, block.end).find())) {
            obstacle = "an #if holds a label such as private:";
        }
    }

    private void mergeOverlaps() {
        List<Span> sorted = spans.stream()
                .sorted(Comparator.comparingInt(span -> span.start))
                .toList();
        spans.clear();
        for (Span span : sorted) {
            if (spans.isEmpty() || span.start >= spans.getLast().end) {
                spans.add(span);
            } else {
                Span last = spans.getLast();
                last.end = Math.max(last.end, span.end);
                last.members.addAll(span.members);
                last.declares.addAll(span.declares);
                last.moves |= span.moves;
            }
        }
    }

    /** clang's extents leave out semicolons, the arguments of some macros, attributes and comments. */
    private void complete() {
        int taken = start;
        for (int i = 0; i < spans.size(); i++) {
            Span span = spans.get(i);
            int limit = i + 1 < spans.size() ? spans.get(i + 1).start : end;
            span.start = withLeadingComments(taken + leadingBlanks(code.substring(taken, span.start)), taken);
            int semicolon = code.indexOf(';', span.end - 1);
            String rest = code.substring(span.end, limit);
            if (semicolon >= 0 && semicolon < limit) {
                span.end = semicolon + 1;
            } else if (rest.stripLeading().startsWith("(")) {
                span.end = Math.max(span.end, CText.closing(code, code.indexOf('(', span.end), '(', ')') + 1);
            }
            span.end = withTrailingComments(span.end, limit);
            taken = span.end;
        }
    }

    private static int leadingBlanks(String gap) {
        return gap.length() - gap.replaceFirst("^[\\s;]*", "").length();
    }

    /** The comments right above it are its own. If it starts a line, so does the piece. */
    private int withLeadingComments(int from, int taken) {
        int first = lineStart(from);
        if (first < taken || !code.substring(first, from).isBlank()) {
            return from;
        }
        for (int line = lineStart(first - 1);
                line >= taken && code.substring(line, first).isBlank();
                line = lineStart(line - 1)) {
            if (text.substring(line, first).isBlank() && !isInBlockComment(first, taken)) {
                break;
            }
            first = line;
        }
        return first;
    }

    /** So is a comment on its last line, with the lines that continue that. If it ends a line, the piece has the line break. */
    private int withTrailingComments(int from, int limit) {
        int column = from - lineStart(from);
        boolean commented = !text.substring(from, lineEnd(from)).isBlank();
        int last = from;
        for (int next = lineEnd(from);
                next <= limit && code.substring(last, next).isBlank();
                next = lineEnd(next)) {
            String line = text.substring(last, next);
            if (last != from
                    && !isInBlockComment(last, from)
                    && !(commented
                            && !line.isBlank()
                            && line.length() - line.stripLeading().length() >= column)) {
                break;
            }
            last = next;
        }
        return last;
    }

    private boolean isInBlockComment(int at, int since) {
        String before = text.substring(since, at);
        return before.lastIndexOf("/*") > before.lastIndexOf("*/");
    }

    private int lineStart(int at) {
        return text.lastIndexOf('\n', at - 1) + 1;
    }

    private int lineEnd(int at) {
        return text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at) + 1;
    }

    private List<Body.Piece> pieces() {
        List<Body.Piece> pieces = new ArrayList<>();
        Map<String, Integer> declaredBy = new HashMap<>();
        Map<String, Integer> declaredUpTo = new HashMap<>();
        for (Span span : spans) {
            if (span.moves) {
                List<String> used = CText.names(code.substring(span.start, span.end));
                int earliest = used.stream()
                        .mapToInt(name -> declaredUpTo.getOrDefault(name, start))
                        .max()
                        .orElse(start);
                Set<Integer> follows = used.stream()
                        .filter(declaredBy::containsKey)
                        .map(declaredBy::get)
                        .collect(Collectors.toCollection(HashSet::new));
                IntStream.range(0, earliest > start ? pieces.size() : 0)
                        .filter(i -> pieces.get(i).start() < earliest)
                        .forEach(follows::add);
                span.declares.forEach(name -> declaredBy.put(name, pieces.size()));
                pieces.add(new Body.Piece(span.start, span.end, span.members, earliest, follows));
            } else {
                span.declares.forEach(name -> declaredUpTo.put(name, span.end));
            }
        }
        return pieces;
    }
}
