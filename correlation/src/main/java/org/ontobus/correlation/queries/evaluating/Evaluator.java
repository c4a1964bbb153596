package org.ontobus.correlation.queries.evaluating;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.esper.windows.Windows;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.keeping.Results;
import org.ontobus.correlation.queries.keeping.Row;
import org.ontobus.correlation.queries.language.Query;
import org.ontobus.correlation.queries.language.Term;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.FilterFailure;

/**
 * Runs queries of one ontology together. An event goes through one index, and each property, change, join and row that
 * several queries need is worked out once. Each still gets the rows that it would get alone. All its state is in the memory,
 * so another can go on from there. Times are microseconds. Used by one thread.
 */
public final class Evaluator implements AutoCloseable {
    private final Memory memory;
    private final Limits limits;
    private final Results.Room room;
    private final Reading reading = new Reading();
    private final Changes changes;
    private final SubscriptionIndex<Running> index = new SubscriptionIndex<>();
    private final Shared<Columns.Layout, Columns> columns = new Shared<>();
    private final Shared<Joint.Key, Joint> joints = new Shared<>();
    private final Map<Long, Gathering> gatherings = new HashMap<>();
    private @Nullable Windows windows;
    private int jointsMade;
    private long now;

    /** Which query it is, and the times between which events are for it. */
    public record Span(long id, long since, long until) {}

    /** {@code baselines} is how the keys start under which it keeps the last values for changes. */
    public Evaluator(Memory memory, String baselines, Limits limits) {
        this(memory, baselines, limits, new Results.Room(Long.MAX_VALUE));
    }

    /** With a room for the open intervals and the groups of all its queries. */
    public Evaluator(Memory memory, String baselines, Limits limits, Results.Room room) {
        this.room = room;
        this.memory = memory;
        this.limits = limits;
        changes = new Changes(memory, baselines, reading);
    }

    /** How the keys of all a query's state start. */
    public static String stateOf(long id) {
        return "state/" + Memory.hex(id) + "/";
    }

    /** Whether a key within that is a finished row's, which may still wait for the end of its interval. Its mark follows the slash. */
    public static boolean isRow(String key) {
        return key.startsWith(Results.KEPT) || key.startsWith(Gathering.HELD);
    }

    /** Starts a query, with any state that the memory has for it. While some query joins a table, that must not change. */
    public Running add(Span span, Query query, Map<String, Table> tables, Consumer<Row> sink) {
        Query.Join join = query.join();
        Joint joint = join == null
                ? null
                : joints.take(
                        new Joint.Key(query.type(), join.table(), join.properties(), join.columns(), join.outer()),
                        key -> new Joint(
                                key, ++jointsMade, requireNonNull(tables.get(key.table())), windows(), reading));
        Running running = new Running(
                span,
                query,
                columns.take(
                        new Columns.Layout(query.columns(), query.rank(), joint),
                        layout -> new Columns(layout, reading)),
                joint,
                List.copyOf(query.watches().stream().map(changes::take).toList()),
                sink);
        if (query.aggregates() || !query.interval().isZero()) {
            Gathering gathering = new Gathering(running, query, reading, windows(), memory, room);
            running.gathering = gathering;
            gatherings.put(running.id, gathering);
            gathering.restore();
        }
        indexOf(running).add(running, query.filter());
        return running;
    }

    /** Stops a query. Its state stays in the memory. */
    public void remove(Running running) {
        indexOf(running).remove(running);
        if (running.gathering != null) {
            gatherings.remove(running.id);
            running.gathering.leave();
            running.gathering.vacate();
        }
        if (running.joint != null && joints.giveBack(running.joint.key)) {
            running.joint.close();
        }
        columns.giveBack(running.columns.layout);
        running.watchers.forEach(changes::giveBack);
    }

    /** {@code stamps} gives the event's {@code ob_} properties. */
    public void accept(Event event, String channel, Function<String, @Nullable Object> stamps, long time) {
        advance(time);
        Function<Long, Candidate> seenSince =
                since -> new Candidate(event, channel, name -> property(name, since, stamps), limits);
        Candidate candidate = seenSince.apply(Long.MIN_VALUE);
        reading.begin(candidate, time);
        changes.observe(event);
        for (Running running : index.match(candidate, this::fail)) {
            if (running.joint == null) {
                offer(running, seenSince);
            } else {
                for (int row : running.joint.rows()) {
                    running.joint.select(row);
                    offer(running, seenSince);
                }
            }
        }
        for (Joint joint : joints.all()) {
            if (joint.index.size() > 0 && event.types().contains(joint.key.type())) {
                for (int row : joint.rows()) {
                    joint.select(row);
                    joint.index.match(candidate, this::fail).forEach(running -> offer(running, seenSince));
                }
            }
        }
    }

    /** Ends the intervals that are over by this time, and returns whether there were any. The clock never goes back. */
    public boolean advance(long time) {
        now = Math.max(now, time);
        if (windows == null || gatherings.isEmpty()) {
            return false;
        }
        List<Windows.Closing> ended = windows.advance(now);
        for (Windows.Closing closing : ended) {
            Gathering gathering = gatherings.get(closing.query());
            if (gathering != null && gathering.closes == closing.micros()) {
                gathering.close();
            }
        }
        return !ended.isEmpty();
    }

    public long now() {
        return now;
    }

    /** The last values that these queries compare with, for another evaluator to {@link #absorb}. */
    public Map<String, byte[]> baselines(Collection<Running> queries) {
        return changes.extract(
                queries.stream().flatMap(running -> running.watchers.stream()).collect(Collectors.toSet()));
    }

    public void absorb(Map<String, byte[]> baselines) {
        changes.absorb(baselines);
    }

    /** How many last values it has had no room for. */
    public long forgotten() {
        return changes.forgotten;
    }

    @Override
    public void close() {
        gatherings.values().forEach(Gathering::vacate);
        gatherings.clear();
        if (windows != null) {
            windows.close();
        }
    }

    private void offer(Running running, Function<Long, Candidate> seenSince) {
        if (!isFor(running)
                || (running.condition != null && !holdsWithoutThePast(running, running.condition, seenSince))) {
            return;
        }
        if (running.gathering == null) {
            running.sink.accept(running.columns.row());
        } else {
            running.gathering.take(now);
        }
    }

    /** A change from a value that came before the query is unknown to it. What is unknown can only undo a match, and never make one. */
    private boolean holdsWithoutThePast(Running running, Condition condition, Function<Long, Candidate> seenSince) {
        if (running.watchers.stream().noneMatch(watcher -> watcher.predates(running.since))) {
            return true;
        }
        Candidate candidate = seenSince.apply(running.since);
        try {
            return condition.holds(candidate.event().root(), candidate);
        } catch (FilterFailure e) {
            fail(running, String.valueOf(e.getMessage()));
            return false;
        }
    }

    private @Nullable Object property(String name, long since, Function<String, @Nullable Object> stamps) {
        if (name.startsWith(Term.OfTable.MARK)) {
            return Values.plain(reading.cell(name.substring(1)));
        }
        return name.startsWith("ob_") ? stamps.apply(name) : changes.difference(name, since);
    }

    private boolean isFor(Running running) {
        return reading.time >= running.since && reading.time < running.until;
    }

    private void fail(Running running, String reason) {
        if (isFor(running)) {
            running.fail(reason);
        }
    }

    private SubscriptionIndex<Running> indexOf(Running running) {
        return running.joint != null && running.testsRow ? running.joint.index : index;
    }

    private Windows windows() {
        if (windows == null) {
            windows = new Windows(now);
        }
        return windows;
    }
}
