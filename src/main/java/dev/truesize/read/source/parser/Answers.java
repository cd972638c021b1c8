package dev.truesize.read.source.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.Conversation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts questions to the parser, and remembers the answers. A round trip costs as much as a hundred answers, so a question
 * that keeps coming is also put to the next nodes of the same kind, as a file system reads ahead.
 */
public final class Answers {
    /** The first so many round trips for a question double in size. Any later one takes all the nodes of its kind. */
    private static final int DOUBLINGS = 10;

    private final ParserProcess process;
    private final Unit unit;
    private final Reply reply;
    private final IdentityHashMap<Query<?>, Column<?>> columns = new IdentityHashMap<>();

    /** One question's answers, by the number of the node. */
    private static final class Column<A> {
        @Nullable
        Object[] answers = new Object[0];

        int roundTrips;

        /** For each kind, the node up to which all are answered. */
        final Map<Integer, Node> answeredUpTo = new HashMap<>();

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

    private <A> List<A> learn(List<? extends Node> nodes, Query<A> query) {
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
        List<Node> batch = new ArrayList<>(List.of(first));
        if (!readsAhead) {
            return batch;
        }
        boolean takesAll = column.roundTrips == DOUBLINGS;
        int left = takesAll ? Integer.MAX_VALUE : 1 << column.roundTrips++;
        Node next = takesAll ? column.answeredUpTo.getOrDefault(first.kind(), reply.firstOfKind(first)) : first;
        for (; next != null && left-- > 0; next = reply.after(next)) {
            if (next.number() != first.number() && column.get(next) == null) {
                batch.add(next);
            }
        }
        if (takesAll) {
            column.answeredUpTo.put(first.kind(), reply.lastOfKind(first));
        }
        return batch;
    }

    /** One round trip, of which nothing is remembered. */
    public <A> List<A> fetch(List<? extends Node> nodes, Query<A> query, String argument) {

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
