package org.ontobus.correlation.composite.matching;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.esper.automata.Store;
import org.ontobus.correlation.rows.Weights;
import org.ontobus.correlation.rules.Occurrence;

/** Keeps ways in Esper, as a row for each filter that would move or fail them, and hears which rows events meet. */
final class Ways implements Store.Listener<Way.Row>, AutoCloseable {
    private static final Comparator<Way.Row> IN_ORDER = Comparator.comparingLong(Way.Row::number);

    /** With its share of the way, its attempt, and Esper's indexes. */
    private static final int ROW_BYTES = 900;

    private final Plan plan;
    private final Store<Way.Row> store;
    private final BitSet opened = new BitSet();
    private final List<Way.Row> met = new ArrayList<>();
    private long numbers;
    private long rows;
    private long slotBytes;

    Ways(Plan plan, long now) {
        this.plan = plan;
        store = new Store<>(plan.automaton(), now, this);
    }

    @Override
    public void opened(int probe) {
        opened.set(probe);
    }

    @Override
    public void met(Way.Row row) {
        met.add(row);
    }

    /** The rows that the event meets, oldest first. The list is good until the next event or move of the clock. */
    List<Way.Row> offer(Occurrence event, @Nullable Object[] fields, Moves moves) {
        opened.clear();
        met.clear();
        for (int channel = 0; channel < plan.channels().size(); channel++) {
            if ((event.inputs() >>> plan.channels().get(channel).input() & 1) != 0) {
                offer(channel, 0, event, fields, moves);
            }
        }
        return inOrder();
    }

    private void offer(int channel, int spreadsSet, Occurrence event, @Nullable Object[] fields, Moves moves) {
        List<Plan.Spread> spreads = plan.channels().get(channel).spreads();
        if (spreadsSet == spreads.size()) {
            int before = met.size();
            store.offer(channel, event.inputs(), event.start(), event.end(), fields);
            moves.spend(1L + met.size() - before);
            return;
        }
        Plan.Spread spread = spreads.get(spreadsSet);
        for (Object value : Capture.values(fields[spread.from()])) {
            fields[spread.to()] = value;
            offer(channel, spreadsSet + 1, event, fields, moves);
        }
    }

    boolean canOpen() {
        return !opened.isEmpty();
    }

    /** Whether the latest event passed this filter by itself. */
    boolean opens(Check check) {
        return check.opening() >= 0 && opened.get(check.opening());
    }

    /** Moves the clock to {@code limit}, or stops where rows may be due, and returns where it is. */
    long advance(long limit) {
        met.clear();
        return store.advance(limit);
    }

    /** The rows that were due where the clock has stopped. */
    List<Way.Row> due() {
        return inOrder();
    }

    /** An event that has one value twice meets a row twice. */
    private List<Way.Row> inOrder() {
        if (met.size() < 2) {
            return met;
        }
        met.sort(IN_ORDER);
        List<Way.Row> distinct = new ArrayList<>(met.size());
        for (int i = 0; i < met.size(); i++) {
            if (i == 0 || met.get(i).number() != met.get(i - 1).number()) {
                distinct.add(met.get(i));
            }
        }
        return distinct;
    }

    /** The first row carries the time at which the way is due: when a pause ends, or just after a deadline. */
    void hold(Way way, List<State.Leaf> leaves) {
        way.number = numbers;
        way.attempt.add(way);
        slotBytes += Weights.of(way.slots);
        long due = Store.NEVER;
        for (State.Leaf leaf : leaves) {
            due = Math.min(due, Math.min(leaf.at().due(), leaf.deadline() == Store.NEVER ? due : leaf.deadline() + 1));
        }
        for (State.Leaf leaf : leaves) {
            Term.Step step = leaf.at().step();
            if (!step.isPause()) {
                hold(way, step.taken, leaf, true, due);
            }
            for (int check : step.alphabet) {
                hold(way, check, leaf, false, due);
            }
        }
        for (State.Leaf leaf : way.option.passed()) {
            hold(way, leaf.at().step().taken, leaf, false, due);
        }
        if (way.rows == 0) {
            hold(way, -1, leaves.get(0), false, due);
        }
    }

    private void hold(Way way, int check, State.Leaf leaf, boolean takes, long due) {
        State.At at = leaf.at();
        store.hold(
                new Way.Row(way, numbers, takes ? at : null),
                numbers++,
                check < 0 ? Store.NO_PROBE : plan.checks().get(check).probe(way.slots),
                new Store.Opening(at.after().start(), at.after().end(), at.clearOf(), leaf.deadline()),
                way.rows == 0 ? due : Store.NEVER,
                way.slots);
        way.rows++;
        rows++;
    }

    void end(Way way) {
        way.ended = true;
        way.attempt.remove(way);
        for (int i = 0; i < way.rows; i++) {
            store.drop(way.number + i);
        }
        rows -= way.rows;
        slotBytes -= Weights.of(way.slots);
    }

    @Nullable
    Object[] evaluate(Way way) {
        return store.evaluate(way.slots);
    }

    long bytes() {
        return rows * ROW_BYTES + slotBytes;
    }

    long size() {
        return rows;
    }

    @Override
    public void close() {
        store.close();
    }
}
