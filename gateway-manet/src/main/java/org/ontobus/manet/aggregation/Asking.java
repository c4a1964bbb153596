package org.ontobus.manet.aggregation;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import org.ontobus.manet.aggregation.folding.Partial;
import org.ontobus.manet.aggregation.language.Query;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.routing.Multicast;

/** A query that this node asks, until it is closed. It keeps the time of the epochs, and is the root of their trees. */
public final class Asking {
    private static final int FIRST_HORIZON = 6;
    private static final long CLOCK_SLACK_MS = 100;
    private static final int TURN_MS = 260;
    /** A turn also leaves time for this many full datagrams. */
    private static final int TURN_DATAGRAMS = 8;

    private final Host host;
    private final Query query;
    private final Call.Tag tag;
    private final Consumer<Result> results;
    private final Standing standing;
    private final int turnMs;
    private final int epochMs;
    private final long startMs;
    /** When epoch 0 began, by the time of day. */
    private Instant start;

    private int horizon = FIRST_HORIZON;
    private int epoch;
    private long answeredMs;
    private boolean closed;

    Asking(Host host, Link link, Query query, int number, Consumer<Result> results) {
        this.host = host;
        this.query = query;
        this.results = results;
        tag = new Call.Tag(host.address(), number);
        turnMs = TURN_MS
                + (int) link.settings()
                        .millisFor((long) TURN_DATAGRAMS * link.settings().mtu());
        epochMs = (int) query.epoch().toMillis();
        startMs = host.now();
        answeredMs = startMs;
        start = startByClock();
        standing = new Standing(host, link, call(horizon));
        standing.begin(call(horizon), 0);
        standing.startFolding();
        host.agenda().after(epochMs, this::next);
    }

    public Query query() {
        return query;
    }

    /** Tells the mesh to forget the query. No more results come. */
    public void close() {
        if (!closed) {
            closed = true;
            epoch++;
            standing.begin(call(0), 0);
        }
    }

    boolean isClosed() {
        return closed;
    }

    Standing standing() {
        return standing;
    }

    private void next() {
        if (closed) {
            return;
        }
        // A node that was suspended calls only the latest epoch in.
        epoch = (int) ((host.now() - startMs) / epochMs);
        long lateMs = host.now() - startMs - (long) epoch * epochMs;
        // Epochs follow each other without a gap, unless the clock has been set.
        if (Duration.between(start, startByClock()).abs().toMillis() > CLOCK_SLACK_MS) {
            start = startByClock();
        }
        Instant until = start.plusMillis((long) epoch * epochMs);
        int over = epoch - 1;
        Call call = call(horizon);
        Gathering gathering = requireNonNull(standing.begin(call, 0));
        answeredMs = Math.max(answeredMs, host.now() + call.gatheringMs());
        host.agenda().after(answeredMs - host.now(), () -> answer(over, gathering, until));
        host.agenda().after(epochMs - lateMs, this::next);
    }

    private void answer(int over, Gathering gathering, Instant until) {
        Partial all = standing.end(over, gathering);
        horizon = Math.min(Math.max(gathering.deepest() + 1, horizon - 1), Multicast.MAX_HOPS + 1);
        if (!closed) {
            Partial.Coverage coverage = all.coverage();
            host.counters().count("answered.epochs");
            if (coverage.omitted() > 0) {
                host.counters().count("dropped.too-many-groups", coverage.omitted());
            }
            results.accept(new Result(query, over, until.minusMillis(epochMs), until, coverage, all.rows()));
        }
    }

    private Instant startByClock() {
        return host.clock().instant().minusMillis(host.now() - startMs).truncatedTo(ChronoUnit.MILLIS);
    }

    private Call call(int withHorizon) {
        return new Call(tag, epoch, 0, withHorizon, turnMs, epochMs, query.question());
    }
}
