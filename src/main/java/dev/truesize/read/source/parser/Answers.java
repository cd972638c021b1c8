package dev.truesize.read.source.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.Conversation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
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

        /** For each kind, how many of its first nodes are all answered. */
        final Map<Integer, Integer> answeredOfKind = new HashMap<>();

        @SuppressWarnings("unchecked") // Only put fills it.
        @Nullable
        A get(int number) {
            return number < answers.length ? (A) answers[number] : null;
        }

        void put(int number, A answer) {
            if (number >= answers.length) {
                answers = Arrays.copyOf(answers, number + 1 + answers.length / 2);
            }
            answers[number] = answer;
        }
    }

    Answers(ParserProcess process, Unit unit, Reply reply) {
        this.process = process;
        this.unit = unit;
        this.reply = reply;
    }

    <A> A of(Node node, Query<A> query) {
        Column<A> column = column(query);
        A known = column.get(node.number());
        if (known != null) {
            return known;
        }
        int[] batch = batchFrom(node, query, column);
        List<A> answers = fetch(batch, query, "");
        for (int i = 0; i < batch.length; i++) {
            column.put(batch[i], answers.get(i));
        }
        return answers.getFirst();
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

    /** The numbers of this node and of those to read ahead. */
    private int[] batchFrom(Node node, Query<?> query, Column<?> column) {
        int asked = node.number();
        List<Integer> ahead = readsAhead(query) ? aheadOf(node, column) : List.of();
        int[] batch = new int[1 + ahead.size()];
        int size = 0;
        batch[size++] = asked;
        for (int number : ahead) {
            if (number != asked && column.get(number) == null) {
                batch[size++] = number;
            }
        }
        return Arrays.copyOf(batch, size);
    }

    private boolean readsAhead(Query<?> query) {
        return query.ahead() == Query.Ahead.ALWAYS
                || (query.ahead() == Query.Ahead.EXCEPT_IN_CPP
                        && !unit.language().isCpp());
    }

    private List<Integer> aheadOf(Node node, Column<?> column) {
        List<Integer> all = reply.numbersOfKind(node);
        if (column.roundTrips == DOUBLINGS) {
            Integer answered = column.answeredOfKind.put(Reply.kindOf(node), all.size());
            return all.subList(answered == null ? 0 : answered, all.size());
        }
        int start = Collections.binarySearch(all, node.number());
        return all.subList(start, Math.min(all.size(), start + (1 << column.roundTrips++)));
    }

    /** One round trip, of which nothing is remembered. */
    public <A> List<A> fetch(List<? extends Node> nodes, Query<A> query, String argument) {
        return fetch(nodes.stream().mapToInt(Node::number).toArray(), query, argument);
    }

    private <A> List<A> fetch(int[] numbers, Query<A> query, String argument) {
        byte[] block = new byte[Integer.BYTES * numbers.length];
        Conversation.inHostOrder(block).asIntBuffer().put(numbers);
        reply.from(process.exchange(unit, query.name().getBytes(UTF_8), argument.getBytes(UTF_8), block));
        List<A> answers = new ArrayList<>(numbers.length);
        for (int i = 0; i < numbers.length; i++) {
            answers.add(query.answer().apply(reply));
        }
        return answers;
    }
}
