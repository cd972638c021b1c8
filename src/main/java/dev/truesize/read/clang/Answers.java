package dev.truesize.read.clang;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.toolchain.Conversation;
import dev.truesize.toolchain.Unit;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts questions to the parser, and remembers the answers. A round trip costs as much as a hundred answers, so a question
 * that keeps coming is also put to the next nodes of the same kind, as a file system reads ahead.
 */
final class Answers {
    private static final int MOST_AHEAD = 4096;

    /** How many nodes of other kinds are passed over for each that is wanted. */
    private static final int SEARCH = 16;

    private final ParserProcess process;
    private final Unit unit;
    private final Reply reply;
    private final IdentityHashMap<Query<?>, Column<?>> columns = new IdentityHashMap<>();

    /** One question's answers, by the number of the node. */
    private static final class Column<A> {
        final List<@Nullable A> answers = new ArrayList<>();
        int roundTrips;

        @Nullable
        A get(Node node) {
            return node.number() < answers.size() ? answers.get(node.number()) : null;
        }

        void put(Node node, A answer) {
            if (node.number() >= answers.size()) {
                answers.addAll(Collections.nCopies(node.number() + 1 + answers.size() / 4 - answers.size(), null));
            }
            answers.set(node.number(), answer);
        }
    }

    Answers(ParserProcess process, Unit unit, Reply reply) {
        this.process = process;
        this.unit = unit;
        this.reply = reply;
    }

    @SuppressWarnings("unchecked") // Each column holds the answers of its own query.
    <A> A of(Node node, Query<A> query) {
        Column<A> column = (Column<A>) columns.computeIfAbsent(query, _ -> new Column<>());
        A known = column.get(node);
        if (known != null) {
            return known;
        }
        List<Node> batch = batchFrom(node, query, column);
        List<A> answers = fetch(batch, query, "");
        for (int i = 0; i < batch.size(); i++) {
            column.put(batch.get(i), answers.get(i));
        }
        return answers.getFirst();
    }

    private List<Node> batchFrom(Node first, Query<?> query, Column<?> column) {
        boolean readsAhead = query.ahead() == Query.Ahead.ALWAYS
                || (query.ahead() == Query.Ahead.EXCEPT_IN_CPP
                        && !unit.language().isCpp());
        long trips = column.roundTrips++;
        int wanted = readsAhead ? (int) Math.min(trips * trips, MOST_AHEAD) : 0;
        List<Node> nodes = reply.nodes();
        List<Node> batch = new ArrayList<>(List.of(first));
        int end = Math.min(nodes.size(), first.number() + SEARCH * wanted);
        for (int number = first.number() + 1; number < end && batch.size() < wanted; number++) {
            Node next = nodes.get(number);
            if (next.kind() == first.kind() && next.getClass() == first.getClass() && column.get(next) == null) {
                batch.add(next);
            }
        }
        return batch;
    }

    /** One round trip, of which nothing is remembered. */
    <A> List<A> fetch(List<? extends Node> nodes, Query<A> query, String argument) {
        ByteBuffer numbers = Conversation.inHostOrder(new byte[Integer.BYTES * nodes.size()]);
        for (Node node : nodes) {
            numbers.putInt(node.number());
        }
        reply.from(process.exchange(unit, query.name().getBytes(UTF_8), argument.getBytes(UTF_8), numbers.array()));
        List<A> answers = new ArrayList<>(nodes.size());
        while (answers.size() < nodes.size()) {
            answers.add(query.answer().apply(reply));
        }
        return answers;
    }
}
