package org.ontobus.manet.aggregation.folding;

import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * What some nodes have had in one epoch. It names them, and merges only with the partial of other nodes, so nothing is
 * counted twice, whatever the network does.
 *
 * <p>Of too many groups it keeps the first by key. Those that are first in the whole mesh are first in every part of it, so
 * a group that is kept to the end lacks nothing.
 */
public final class Partial {
    public static final int MAX_GROUPS = 256;
    public static final int MAX_NODES = 4096;

    private static final long MAX_COUNT = 1L << 48;

    private final Question question;
    private final Set<Integer> nodes = new TreeSet<>();
    private final NavigableMap<List<Value>, Group> groups = new TreeMap<>(Partial::compare);
    private long sources;
    private long declined;
    private long omitted;
    private long skipped;

    private record Group(long events, List<Fold.State> states) {}

    /** One group's answer, with its keys and values in the question's order. */
    public record Row(List<Value> keys, long events, List<Value> values) {}

    /**
     * How much an answer covers.
     *
     * @param nodes those that took part, with or without events
     * @param sources those of them that had an event for it
     * @param declined nodes that had too many other queries to take part
     * @param omitted events of the groups that there was no room for
     * @param skipped values that were of no use, and events that could not be tested or grouped
     */
    public record Coverage(long nodes, long sources, long declined, long omitted, long skipped) {}

    /** Of no node yet. */
    public Partial(Question question) {
        this.question = question;
    }

    /** Makes it one node's own, which is to hold what that one has folded into it. */
    public Partial signed(int node, boolean declining) {
        nodes.add(node);
        sources = groups.isEmpty() ? 0 : 1;
        declined = declining ? 1 : 0;
        return this;
    }

    public Set<Integer> nodes() {
        return Collections.unmodifiableSet(nodes);
    }

    /** Takes in the other, unless they have a node in common or too many between them. */
    public boolean merge(Partial other) {
        if (nodes.size() + other.nodes.size() > MAX_NODES || !Collections.disjoint(nodes, other.nodes)) {
            return false;
        }
        nodes.addAll(other.nodes);
        sources += other.sources;
        declined += other.declined;
        omitted += other.omitted;
        skipped += other.skipped;
        other.groups.forEach(this::add);
        return true;
    }

    public Coverage coverage() {
        return new Coverage(nodes.size() - declined, sources, declined, omitted, skipped);
    }

    public long events() {
        return omitted + groups.values().stream().mapToLong(Group::events).sum();
    }

    /** By key. With no keys there is one row, as in SQL, even if there were no events. */
    public List<Row> rows() {
        if (groups.isEmpty() && question.keys().isEmpty()) {
            return List.of(row(
                    List.of(),
                    new Group(0, Collections.nCopies(question.measures().size(), Fold.State.EMPTY))));
        }
        return groups.entrySet().stream()
                .map(group -> row(group.getKey(), group.getValue()))
                .toList();
    }

    public void write(Packer out) {
        out.list(nodes, (node, list) -> list.i32(node)).number(sources);
        boolean flawed = declined + omitted + skipped > 0;
        out.number(groups.size() << 1 | (flawed ? 1 : 0));
        if (flawed) {
            out.number(declined).number(omitted).number(skipped);
        }
        groups.forEach((keys, group) -> {
            keys.forEach(key -> key.write(out));
            out.number(group.events);
            IntStream.range(0, group.states.size()).forEach(i -> fold(i).write(group.states.get(i), out));
        });
    }

    public static Partial read(Question question, Unpacker in) {
        Partial partial = new Partial(question);
        partial.nodes.addAll(in.list(MAX_NODES, Unpacker::i32));
        partial.sources = in.upTo(partial.nodes.size());
        int head = in.upTo(MAX_GROUPS << 1 | 1);
        if ((head & 1) != 0) {
            partial.declined = in.upTo(partial.nodes.size());
            partial.omitted = readCount(in);
            partial.skipped = readCount(in);
        }
        for (int left = head >> 1; left > 0; left--) {
            List<Value> keys =
                    question.keys().stream().map(unused -> Value.read(in)).toList();
            long events = readCount(in);
            partial.add(
                    keys,
                    new Group(
                            events,
                            question.measures().stream()
                                    .map(each -> each.fold().read(in))
                                    .toList()));
        }
        return partial;
    }

    static long readCount(Unpacker in) {
        long count = in.number();
        if (count < 0 || count > MAX_COUNT) {
            throw new Garbage("a count is too large");
        }
        return count;
    }

    void addEvent(List<Value> keys, List<Fold.State> states) {
        add(keys, new Group(1, states));
    }

    void skip() {
        skipped++;
    }

    private void add(List<Value> keys, Group group) {
        groups.merge(
                keys,
                group,
                (one, other) -> new Group(
                        one.events + other.events,
                        IntStream.range(0, one.states.size())
                                .mapToObj(i -> fold(i).merge(one.states.get(i), other.states.get(i)))
                                .toList()));
        if (groups.size() > MAX_GROUPS) {
            omitted += groups.pollLastEntry().getValue().events;
        }
    }

    private Row row(List<Value> keys, Group group) {
        return new Row(
                keys,
                group.events,
                IntStream.range(0, group.states.size())
                        .mapToObj(i -> fold(i).evaluate(group.states.get(i)))
                        .toList());
    }

    private Fold fold(int measure) {
        return question.measures().get(measure).fold();
    }

    private static int compare(List<Value> one, List<Value> other) {
        int order = 0;
        for (int i = 0; i < one.size() && order == 0; i++) {
            order = one.get(i).compareTo(other.get(i));
        }
        return order;
    }
}
