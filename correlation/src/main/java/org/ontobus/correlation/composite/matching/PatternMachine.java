package org.ontobus.correlation.composite.matching;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.composite.matching.Moves.Option;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.Machine;
import org.ontobus.correlation.rules.Occurrence;
import org.ontobus.correlation.rules.OverBudget;

/** Takes the ways that Esper finds an event or a timer to concern, and replaces each with those that follow from it. */
final class PatternMachine implements Machine {
    private static final Comparator<Attempt> OLDEST_FIRST = Comparator.comparingLong(attempt -> attempt.number);

    private final Plan plan;
    private final Allowance allowance;
    private final Listener listener;
    private final Reports reports;
    private final Matches matches;
    private final @Nullable Object[] emptySlots;
    private final List<Attempt> touched = new ArrayList<>();
    private final List<Way> waiting = new ArrayList<>();
    private final List<Way> complete = new ArrayList<>();
    private @Nullable Ways ways;
    private long now;
    private long position;

    private long made;

    PatternMachine(Plan plan, Allowance allowance, Listener listener) {
        this.plan = plan;
        this.allowance = allowance;
        this.listener = listener;
        reports = new Reports(plan);
        matches = new Matches(plan);
        emptySlots = plan.emptySlots().toArray();
    }

    @Override
    public void advance(long time) {
        if (ways == null) {
            ways = new Ways(plan, time);
            now = time;
        }
        while (now < time) {
            now = ways.advance(time);
            reports.advance(now);
            List<Way.Row> due = ways.due();
            if (!due.isEmpty()) {
                Moves moves = new Moves(now, allowance.steps());
                for (Way.Row row : due) {
                    end(row.way());
                    passTime(row.way(), moves);
                }
                settle(moves);
            }
        }
    }

    @Override
    public void accept(Occurrence event) {
        position++;
        @Nullable Object[] fields = new Object[plan.columns().size()];
        for (int i = 0; i < fields.length; i++) {
            String column = plan.columns().get(i);
            fields[i] = column == null ? null : event.row().get(column);
        }
        Moves moves = new Moves(now, allowance.steps());
        for (Way.Row row : ways().offer(event, fields, moves)) {
            Way way = row.way();
            end(way);
            if (row.at() != null) {
                take(way.option.state(), row.at(), way, event, fields, moves);
            }
        }
        if (ways().canOpen()) {
            open(event, fields, moves);
        }
        settle(moves);
    }

    private void open(Occurrence event, @Nullable Object[] fields, Moves moves) {

        List<State.Leaf> leaves = new ArrayList<>(2);
        for (Option option : moves.begin(plan.pattern())) {
            leaves.clear();
            option.state().leaves(Long.MAX_VALUE, leaves);
            for (State.Leaf leaf : leaves) {
                Term.Step step = leaf.at().step();
                if (!step.isPause() && ways().opens(plan.checks().get(step.taken))) {
                    take(option.state(), leaf.at(), null, event, fields, moves);
                }
            }
        }
    }

    /** The event goes on {@code from} a way, or else begins an attempt for each value of the keys. */
    private void take(
            State state, State.At at, @Nullable Way from, Occurrence event, @Nullable Object[] fields, Moves moves) {
        Check check = plan.checks().get(at.step().taken);
        @Nullable Object[] slots = (from == null ? emptySlots : from.slots).clone();
        for (Capture capture : check.captures()) {
            capture.apply(slots, fields);
        }
        Trail trail = Trail.with(from == null ? null : from.trail, event, position, check.number());
        List<Option> options = moves.past(state, at, new Mark(event.start(), event.end()));
        for (@Nullable Object[] bound : check.bind(slots, fields, moves)) {
            Attempt attempt = from != null ? from.attempt : reports.attempt(key(bound), position);
            for (Option option : options) {
                add(new Way(attempt, option, bound, trail), moves);
            }
        }
    }

    private Object key(@Nullable Object[] slots) {
        if (plan.keys().size() == 1) {
            return Objects.requireNonNull(slots[plan.keys().get(0)]);
        }
        @Nullable Object[] key = new Object[plan.keys().size()];
        for (int i = 0; i < key.length; i++) {
            key[i] = slots[plan.keys().get(i)];
        }
        return Arrays.asList(key);
    }

    /** Ends the way's first pause that is due, unless a deadline has passed. Says whether either was so. */
    private boolean passTime(Way way, Moves moves) {
        State.At due = null;
        for (State.Leaf leaf : way.leaves()) {
            if (leaf.deadline() < now) {
                return true;
            } else if (due == null && leaf.at().due() <= now) {
                due = leaf.at();
            }
        }
        if (due != null) {
            for (Option option : moves.past(way.option.state(), due, new Mark(Long.MIN_VALUE, now))) {
                add(new Way(way.attempt, option, way.slots, way.trail), moves);
            }
        }
        return due != null;
    }

    private void add(Way way, Moves moves) {
        moves.spend(1);
        made++;
        checkSize();
        touch(way.attempt);
        way.attempt.fresh.add(way);
    }

    private void end(Way way) {
        if (!way.ended) {
            ways().end(way);
            touch(way.attempt);
        }
    }

    private void touch(Attempt attempt) {
        if (!attempt.touched) {
            attempt.touched = true;
            touched.add(attempt);
        }
    }

    private void settle(Moves moves) {
        if (touched.size() > 1) {
            touched.sort(OLDEST_FIRST);
        }
        for (int i = 0; i < touched.size(); i++) {
            settle(touched.get(i), moves);
        }
        touched.clear();
        made = 0;
        checkSize();
    }

    /** An attempt ends with its first match. Until then it holds the ways that it has just made. */
    private void settle(Attempt attempt, Moves moves) {
        waiting.clear();
        complete.clear();
        for (int i = 0; i < attempt.fresh.size(); i++) {
            Way way = attempt.fresh.get(i);
            if (way.option.state() instanceof State.Done) {
                complete.add(way);
            } else if (!passTime(way, moves)) {
                waiting.add(way);
            }
        }
        made -= attempt.fresh.size();
        attempt.fresh.clear();
        List<Way> found = matches.among(complete, ways());
        for (Way match : found) {
            if (reports.admit(attempt, matches.parameters(match), position, now)) {
                listener.found(matches.finding(match, now, ways()));
            }
        }
        if (found.isEmpty()) {
            for (Way way : Matches.best(waiting, each -> List.of(each.option, Arrays.asList(each.slots)))) {
                ways().hold(way, way.leaves());
                checkSize();
            }
        } else {
            for (Way way = attempt.anyWay(); way != null; way = attempt.anyWay()) {
                ways().end(way);
            }
        }
        if (attempt.anyWay() == null) {
            reports.end(attempt);
        }
        attempt.touched = false;
    }

    private void checkSize() {
        OverBudget.checkHeap(ways().bytes(), allowance);
        if (size() + made > allowance.state()) {
            throw new OverBudget("it holds more than " + allowance.state()
                    + " partial matches; bound the pattern with a shorter within, or narrow its filters");
        }
    }

    private Ways ways() {
        return Objects.requireNonNull(ways, "the clock is set before the first event");
    }

    @Override
    public long size() {
        return (ways == null ? 0 : ways.size()) + reports.size();
    }

    @Override
    public void close() {
        if (ways != null) {
            ways.close();
        }
    }
}
