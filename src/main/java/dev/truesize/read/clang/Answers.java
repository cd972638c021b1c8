package dev.truesize.read.clang;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.toolchain.Conversation;
import dev.truesize.toolchain.Unit;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts questions to the parser, and remembers the answers. A round trip costs as much as a hundred answers, so a question
 * that keeps coming is also put to the next nodes of the same kind, as a file system reads ahead.
 */
final class Answers {
    private static final int MOST_DOUBLINGS = 15;

    private final ParserProcess process;
    private final Unit unit;
    private final Reply reply;
    private final IdentityHashMap<Query<?>, Column<?>> columns = new IdentityHashMap<>();

    /** One question's answers, by the number of the node. */
    private static final class Column<A> {
        @Nullable
        Object[] answers = new Object[0];

        int roundTrips;

        @SuppressWarnings("unchecked") // Only put fills it.
        @Nullable
        A get(Node node) {
            return node.number() < answers.length ? (A) answers[node.number()] : null;
        }

        void put(Node node, A answer) {
            if (node.number() >= answers.length) {
                answers = Arrays.copyOf(answers, node.number() + 1 + answers.length / 2);
            }
            answers[node.number()] = answer;
        }
    }

    Answers(ParserProcess process, Unit unit, Reply reply) {
        this.process = process;
        this.unit = unit;
        this.reply = reply;
    }

    <A> A of(Node node, Query<A> query) {
        Column<A> column = column(query);
        A known = column.get(node);
        return known != null
                ? known
                : learn(batchFrom(node, query, column), query).getFirst();
    }

    /** Asks now, in one round trip, what will be wanted of all these nodes. */
    <A> List<A> learn(List<? extends Node> nodes, Query<A> query) {
        Column<A> column = column(query);
        List<A> answers = fetch(nodes, query, "");
        for (int i = 0; i < nodes.size(); i++) {
            column.put(nodes.get(i), answers.get(i));
        }
        return answers;
    }

    @SuppressWarnings("unchecked") // Each column holds the answers of its own query.
    private <A> Column<A> column(Query<A> query) {
        Column<?> column = columns.get(query);
        if (column == null) {
            column = new Column<>();
            columns.put(query, column);
        }
        return (Column<A>) column;
    }

    private List<Node> batchFrom(Node first, Query<?> query, Column<?> column) {
        boolean readsAhead = query.ahead() == Query.Ahead.ALWAYS
                || (query.ahead() == Query.Ahead.EXCEPT_IN_CPP
                        && !unit.language().isCpp());
        int wanted = readsAhead ? 1 << Math.min(column.roundTrips++, MOST_DOUBLINGS) : 1;
        List<Node> batch = new ArrayList<>(List.of(first));
        Node next = reply.after(first);
        for (int seen = 1; seen < wanted && next != null; seen++, next = reply.after(next)) {
            if (column.get(next) == null) {
                batch.add(next);
            }
        }
        return batch;
    }

    /** One round trip, of which nothing is remembered. */
    <A> List<A> fetch(List<? extends Node> nodes, Query<A> query, String argument) {

        byte[] block = new byte[Integer.BYTES * nodes.size()];
        ByteBuffer numbers = Conversation.inHostOrder(block);
        for (Node node : nodes) {
            numbers.putInt(node.number());
        }
        reply.from(process.exchange(unit, query.name().getBytes(UTF_8), argument.getBytes(UTF_8), block));
        List<A> answers = new ArrayList<>(nodes.size());
        while (answers.size() < nodes.size()) {
            answers.add(query.answer().apply(reply));
        }
        return answers;
    }
}
