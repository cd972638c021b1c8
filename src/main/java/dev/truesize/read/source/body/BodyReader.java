package dev.truesize.read.source.body;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXAccessSpecifier;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ClassDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCInterfaceDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StaticAssert;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StructDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnionDecl;

import dev.truesize.model.Field;
import dev.truesize.model.Location;
import dev.truesize.model.use.Body;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.token.Conditional;
import dev.truesize.token.Directive;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts the text of a record, or of a block of ivars, into pieces that can move. */
final class BodyReader {

    static final String[] OBJC_LABELS = {"@private", "@protected", "@public", "@package"};
    private static final Pattern REGION_MARK = Pattern.compile("__?[pP]ragma|(\\w*_)?(BEGIN|END|PUSH|POP)(_\\w*)?");

    private final Cursor owner;
    private final String path;
    private final String text;
    private final SourceText file;
    private final Tokens code;
    private final Comments comments;
    private final Macros macros;
    private final List<Span> spans = new ArrayList<>();
    private final List<Body.Label> labels = new ArrayList<>();
    private int start;
    private int end;
    private String obstacle = "";

    /** {@code text} has a character for each byte of the file. */
    BodyReader(Cursor owner, String text, SourceText file, Macros macros) {
        this.macros = macros;
        this.owner = owner;
        this.path = owner.place().path();
        this.text = text;
        this.file = file;
        this.code = file.code();
        this.comments = new Comments(text, file);
    }

    /** {@code members} are the fields or ivars, anonymous ones included. */
    Body read(Body.Key key, Location location, String className, List<Cursor> members) {
        if (text.indexOf('\n') < 0 && text.indexOf('\r') >= 0) {
            return new Body(
                    key, location, className, 0, 0, List.of(), List.of(), "its lines end in a carriage return alone");
        }
        int first = members.getFirst().start().offset();
        int open = code.find(code.indexAt(owner.place().offset()), "{");
        start = code.get(open).start() < first
                        && members.stream()
                                .allMatch(member -> member.start().path().equals(path))
                ? code.get(open).end()
                : 0;
        end = start > owner.start().offset() ? code.get(code.closing(open)).start() : -1;
        if (end < members.getLast().start().offset()
                || (className.isEmpty() && end != owner.end().offset() - 1)) {
            return new Body(
                    key, location, className, 0, 0, List.of(), List.of(), "a macro or an #include writes its members");
        }
        addLabels(className);
        Tokens inside = code.between(start, end);
        Set<String> operands = inside.findAll("decltype", "sizeof", "alignof", "alignas")
                .mapToObj(at -> inside.get(at + 2).text())
                .collect(Collectors.toCollection(HashSet::new));
        operands.retainAll(members.stream().map(Cursor::name).toList());
        members.forEach(member -> addMember(member, operands));
        (className.isEmpty() ? owner.children() : List.<Cursor>of())
                .stream()
                        .filter(child -> !child.is(CXCursor_FieldDecl())
                                && child.start().path().equals(path)
                                && child.start().offset() >= start
                                && child.start().offset() < end)
                        .forEach(child -> addOther(child, operands));
        addDirectives();
        mergeOverlaps();
        complete();
        new Dependants(text, comments, !owner.owner().isCpp()).join(spans);
        findHeadings();
        return new Body(key, location, className, start, end, pieces(), labels, obstacle);
    }

    private void addLabels(String className) {
        if (className.isEmpty()) {
            Tokens head = code.between(owner.start().offset(), start);
            boolean isClass =
                    owner.is(CXCursor_ClassDecl()) || head.findAll("class").anyMatch(head::opensRecord);
            labels.add(new Body.Label(start, isClass ? "private:" : "public:"));
            owner.children(CXCursor_CXXAccessSpecifier())
                    .forEach(label -> labels.add(new Body.Label(label.end().offset(), label.access() + ":")));
            return;
        }
        labels.add(new Body.Label(start, owner.is(CXCursor_ObjCInterfaceDecl()) ? "@protected" : "@private"));
        if (macros.give(code.between(start, end).names(), OBJC_LABELS)) {
            obstacle = "a macro gives a label such as @private";
        }
        code.between(start, end).stream().filter(token -> token.is(OBJC_LABELS)).forEach(label -> {
            labels.add(new Body.Label(label.end(), label.text()));
            spans.add(new Span(label.start(), label.end()));
            spans.getLast().isLabel = true;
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
        if (member.is(CXCursor_ObjCIvarDecl())) {
            span.declares.addAll(InlineTypes.namesIn(code.between(span.start, span.end)));
        }
    }

    private void addOther(Cursor declaration, Set<String> operands) {
        Span span = spanOf(declaration);
        span.isLabel = declaration.is(CXCursor_CXXAccessSpecifier());
        if (!Scopes.isFunction(declaration) && !span.isLabel) {
            span.declares.add(declaration.name());
            // Before the member that it names, such a declaration would find a name outside.
            span.moves = code.between(span.start, span.end).names().stream().anyMatch(operands::contains)
                    && !declaration.isRecord()
                    && !declaration.is(CXCursor_StaticAssert());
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

    /** An {@code #if} moves whole, with the members of all its branches. */
    private void addDirectives() {
        for (Directive directive : file.directivesBetween(start, end).toList()) {
            if (directive.is("define")) {
                spans.add(new Span(directive.start(), directive.end()));
                spans.getLast().isDefine = true;
                spans.getLast().declares.add(directive.operands().get(0).text());
            } else if (!directive.opensConditional()
                    && !directive.opensLaterBranch()
                    && !directive.is("endif", "error")
                    && !directive.operands().get(0).is("mark")) {
                obstacle = "it has a #" + directive.name() + " among its members";
            }
        }
        for (Conditional conditional : file.conditionals()) {
            if (start <= conditional.start() && conditional.end() <= end) {
                addConditional(conditional);
            } else if (conditional.holds(start) != conditional.holds(end)
                    || conditional.branches().stream()
                            .anyMatch(branch -> start <= branch.start() && branch.start() < end)) {
                obstacle = "an #if starts among its members and ends after them, or the other way round";
            }
        }
    }

    private void addConditional(Conditional conditional) {
        boolean isInside =
                spans.stream().anyMatch(span -> span.start < conditional.start() && conditional.end() < span.end);
        spans.add(new Span(conditional.start(), conditional.end()));
        spans.getLast().moves = true;
        spans.getLast().isConditional = true;
        Branches.obstacleIn(conditional.bodiesIn(code), isInside).ifPresent(reason -> obstacle = reason);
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
                spans.getLast().join(span);
            }
        }
    }

    /** clang's extents leave out semicolons, the arguments of some macros, attributes and comments. */
    private void complete() {
        int taken = start;
        for (int i = 0; i < spans.size(); i++) {
            Span span = spans.get(i);
            int limit = i + 1 < spans.size() ? spans.get(i + 1).start : end;
            int first = code.between(taken, span.start).stream()
                    .filter(token -> !token.is(";"))
                    .mapToInt(Token::start)
                    .min()
                    .orElse(span.start);
            refuseRegion(code.between(taken, span.start));
            span.codeStart = first;
            span.start = comments.startWithLeading(first, taken);
            Tokens rest = code.between(span.end - 1, limit);
            int next = rest.indexAt(span.end);
            if (rest.containsAny(";")) {
                int last = rest.find(0, ";");
                while (rest.get(last + 1).is(";")) {
                    last++;
                }
                span.end = rest.get(last).end();
            } else if (rest.get(next).is("(")) {
                span.end = Math.max(span.end, rest.get(rest.closing(next)).end());
            }
            span.end = comments.endWithTrailing(
                    first, span.end, span.isLabel ? Math.min(limit, comments.lineEnd(span.end)) : limit);
            taken = span.end;
        }
        refuseRegion(code.between(taken, end));
    }

    /** What stands before a member moves with it, which a macro that opens or closes a region must not. */
    private void refuseRegion(Tokens outsideMembers) {
        outsideMembers.stream()
                .filter(word -> REGION_MARK.matcher(word.text()).matches()
                        || (word.isWord() && macros.give(List.of(word.text()), "_Pragma", "__pragma")))
                .forEach(word -> obstacle = "it has " + word.text() + " among its members");
    }

    /**
     * A plain comment above a run of members may speak of the first or of all. It is taken for a heading, and stays, if it is
     * drawn as a banner, or if it opens a paragraph and either the first has a comment of its own or others start in the same way.
     */
    private void findHeadings() {
        List<Span> candidates = new ArrayList<>();
        int openingParagraphs = 0;
        for (int i = 0; i + 1 < spans.size(); i++) {
            Span span = spans.get(i);
            Span next = spans.get(i + 1);
            if (span.moves
                    && next.moves
                    && span.adjoins(next, text)
                    && comments.mayBeHeading(span.start, span.codeStart, span.members)
                    && !comments.hasAny(next.start, next.codeStart)) {
                span.leads = true;
                span.opensParagraph = i == 0 || !spans.get(i - 1).adjoins(span, text);
                openingParagraphs += span.opensParagraph ? 1 : 0;
                candidates.add(span);
            }
        }
        for (Span span : candidates) {
            if (comments.isBanner(span.start, span.codeStart)
                    || (span.opensParagraph && (openingParagraphs > 1 || comments.hasAny(span.codeStart, span.end)))) {
                span.start = Math.max(span.start, comments.lineStart(span.codeStart));
            }
        }
    }

    private List<Body.Piece> pieces() {
        List<Body.Piece> pieces = new ArrayList<>();
        Map<String, Integer> declaredBy = new HashMap<>();
        Map<String, Integer> declaredUpTo = new HashMap<>();
        Map<String, Set<Integer>> usedBy = new HashMap<>();
        List<Body.Group> groups = comments.groupsBetween(start, end).stream()
                .filter(group -> spans.stream()
                        .allMatch(span -> span.liesIn(group) || span.end <= group.start() || span.start >= group.end()))
                .toList();
        Span previous = null;
        int paragraph = 0;
        for (Span span : spans) {
            if (span.moves) {
                paragraph += previous == null || previous.adjoins(span, text) ? 0 : 1;
                previous = span;
                List<String> used = Stream.concat(
                                Stream.of(code.between(span.start, span.end)),
                                file.directivesBetween(span.start, span.end).map(Directive::operands))
                        .flatMap(tokens -> tokens.names().stream())
                        .toList();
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
                if (span.isConditional
                        && spans.stream()
                                .noneMatch(later ->
                                        later.start > span.start && !later.members.isEmpty() && !later.isConditional)) {
                    IntStream.range(0, pieces.size()).forEach(follows::add);
                }
                // Before its declaration here, a name means something outside.
                span.declares.forEach(name -> follows.addAll(usedBy.getOrDefault(name, Set.of())));
                used.forEach(name ->
                        usedBy.computeIfAbsent(name, _ -> new HashSet<>()).add(pieces.size()));
                span.declares.forEach(name -> declaredBy.put(name, pieces.size()));
                pieces.add(new Body.Piece(
                        span.start,
                        span.end,
                        span.members,
                        earliest,
                        follows,
                        paragraph,
                        span.leads,
                        groups.stream().filter(group -> span.liesIn(group)).findFirst()));
            } else {
                span.declares.forEach(name -> declaredUpTo.put(name, span.end));
                // C++ forbids this in a class, and there a default value may use a name that comes later.
                if (!owner.owner().isCpp() && span.declares.stream().anyMatch(usedBy::containsKey)) {
                    obstacle = "a name is used among its members before it is defined there";
                }
            }
        }
        return pieces;
    }
}
