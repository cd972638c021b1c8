package dev.truesize.read.source.use.unread;

import dev.truesize.token.Conditional;
import dev.truesize.token.SourceText;
import dev.truesize.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A branch may hold only a part of a statement, such as an argument or a cast. The rest then means something else with it. */
final class Fragments {
    /** If {@code branch} was skipped, another build joins it to {@code rest}. If not, another build has {@code rest} without it. */
    record Fragment(Tokens branch, Tokens rest, boolean wasSkipped) {}

    private Fragments() {}

    static List<Fragment> in(SourceText text, Set<Integer> skipped) {
        Tokens read = new Tokens(text.code().stream()
                .filter(token -> !skipped.contains(token.line()))
                .toList());
        List<Fragment> fragments = new ArrayList<>();
        for (Conditional conditional : text.conditionals()) {
            for (Tokens branch : conditional.bodiesIn(text.code())) {
                if (branch.size() == 0 || closesLinkage(branch, conditional)) {
                    continue;
                }
                if (skipped.contains(branch.get(0).line())) {
                    fragments.add(new Fragment(branch, restOf(branch, conditional, read), true));
                } else if (!branch.get(branch.size() - 1).is(";", "{", "}", ":", ",")
                        && !conditional.branches().getLast().is("else")) {
                    fragments.add(new Fragment(branch, restOf(branch, conditional, read), false));
                }
            }
        }
        return fragments;
    }

    /** The end of {@code extern "C"}'s block. */
    private static boolean closesLinkage(Tokens branch, Conditional conditional) {
        return branch.text().equals("}")
                && conditional.branches().getFirst().operands().containsAny("__cplusplus");
    }

    private static Tokens restOf(Tokens branch, Conditional conditional, Tokens read) {
        int before = read.indexAt(conditional.start());
        int after = read.indexAt(conditional.end());
        boolean endsStatement = branch.get(branch.size() - 1).is(";", "{", ":")
                || (branch.get(branch.size() - 1).is("}") && branch.containsAny(";"));
        // What stands before a whole statement is a condition or a label.
        boolean startsStatement = endsStatement && read.get(before - 1).is(")", ":", "else", "do");
        Tokens head = startsStatement ? Tokens.NONE : read.slice(startOfStatement(read, before), before);
        Tokens tail = endsStatement ? Tokens.NONE : read.slice(after, read.find(after, ";", "{"));
        return new Tokens(Stream.concat(head.stream(), tail.stream()).toList());
    }

    /** Unlike a block, a list or a lambda among arguments does not end the statement that it is in. */
    static int startOfStatement(Tokens code, int index) {
        int start = code.statementStart(index);
        while (code.get(start - 1).is("}") && start < index && code.get(start).is(",", ")", ".")) {
            int open = start - 1;
            for (int depth = 1; depth > 0 && open > 0; ) {
                open = code.findLast(open, "{", "}");
                depth += code.get(open).is("}") ? 1 : -1;
            }
            start = code.statementStart(Math.max(0, open));
        }
        return start;
    }
}
