package org.ontobus.manet.aggregation;

import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.aggregation.folding.Partial;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.Echo;
import org.ontobus.manet.routing.Multicast;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Unpacker;

/** One query at one node, for as long as calls renew it. */
final class Standing {
    private static final int EPOCHS_UNCALLED = 3;
    private static final long LINGERING_MS = 10_000;
    private static final int MAX_GATHERINGS = 32;

    private final Host host;
    private final Link link;
    private final NavigableMap<Integer, Gathering> gatherings = new TreeMap<>();
    /** A node has no part in the epochs before, so one that restarts is never counted under two addresses. */
    private final int firstEpoch;

    private Call call;
    private long calledMs;
    private @Nullable Echo echo;
    private @Nullable Epochs epochs;
    private int foldingFrom = Integer.MAX_VALUE;
    private int gathered = -1;

    Standing(Host host, Link link, Call first) {
        this.host = host;
        this.link = link;
        call = first;
        firstEpoch = first.epoch();
    }

    /** Null while it only relays. */
    @Nullable
    Epochs epochs() {
        return epochs;
    }

    /** Takes part from the epoch that has just begun. */
    void startFolding() {
        if (epochs == null && !call.isLast()) {
            epochs = new Epochs(host, call);
            foldingFrom = call.epoch();
        }
    }

    void stopFolding() {
        if (epochs != null) {
            epochs.dropBefore(Integer.MAX_VALUE);
            epochs = null;
        }
    }

    boolean hasLapsed() {
        return host.now() - calledMs > LINGERING_MS + (call.isLast() ? 0 : (long) EPOCHS_UNCALLED * call.epochMs());
    }

    /** Says whether it is the first copy of a new call. */
    boolean heard(Call copy, int neighbour) {
        // What is held of it has the first question's columns.
        if (!copy.question().equals(call.question())) {
            throw new Garbage("a query has changed its question");
        }
        boolean fresh = echo == null || copy.epoch() > call.epoch();
        if (fresh) {
            begin(copy, copy.depth() + 1);
        }
        echoed(copy, neighbour);
        Gathering gathering = gatherings.get(copy.epoch() - 1);
        if (gathering != null) {
            gathering.heardOf(neighbour, copy.depth());
        }
        return fresh;
    }

    void echoed(Call copy, int neighbour) {
        if (echo != null && copy.epoch() == call.epoch()) {
            echo.heardFrom(neighbour);
        }
    }

    /** Takes up a call and passes it on. Gives the gathering that it opens, if it does. */
    @Nullable
    Gathering begin(Call next, int depth) {
        call = next;
        calledMs = host.now();
        if (next.isLast()) {
            stopFolding();
        } else if (epochs != null) {
            epochs.began(next.epoch());
        }
        Gathering opened = next.isLast() ? null : open(next.epoch() - 1, depth);
        if (opened != null && depth > 0) {
            opened.awaitTurn();
        }
        Gathering gathering = gatherings.get(next.epoch() - 1);
        int own = gathering == null ? depth : gathering.depth();
        echo = new Echo(host, link, next.frameFrom(own), true);
        if (next.isLast() && isOwn()) {
            // At once, since the asker may be about to stop.
            link.broadcast(next.frameFrom(own), Urgency.CONTROL);
        }
        if (own <= Multicast.MAX_HOPS) {
            echo.start();
        }
        return opened;
    }

    void heard(Report report, int neighbour, Unpacker rest) {
        // A neighbour's report tells a node that has missed the call that there was one.
        boolean missed = !call.isLast() && !isOwn() && report.depth() <= Multicast.MAX_HOPS;
        Gathering opened = missed ? open(report.epoch(), report.depth() + 1) : null;
        if (opened != null) {
            opened.hurry();
        }
        Gathering gathering = gatherings.get(report.epoch());
        if (gathering != null) {
            gathering.heard(neighbour, report, rest);
        } else if (report.kind() == Report.Kind.DELIVERY) {
            host.counters().drop("late-partial");
        }
    }

    Partial end(int epoch, Gathering gathering) {
        gatherings.remove(epoch);
        return gathering.end();
    }

    private @Nullable Gathering open(int epoch, int depth) {
        if (epoch <= gathered) {
            return null;
        } else if (!isOwn() && gatherings.size() == MAX_GATHERINGS) {
            end(gatherings.firstKey(), gatherings.firstEntry().getValue());
        }
        gathered = epoch;
        Gathering gathering = new Gathering(host, link, call, epoch, depth);
        gatherings.put(epoch, gathering);
        if (epoch >= firstEpoch) {
            Partial own = epochs == null || epoch < foldingFrom ? null : epochs.take(epoch);
            gathering.take(
                    (own == null ? new Partial(call.question()) : own).signed(host.address(), own == null), false);
        }
        if (!isOwn()) {
            // The timer holds the number alone, so that a gathering that had to make room is not kept in memory.
            host.agenda().after(call.gatheringMs(), () -> {
                Gathering over = gatherings.get(epoch);
                if (over != null) {
                    end(epoch, over);
                }
            });
        }
        return gathering;
    }

    private boolean isOwn() {
        return call.tag().asker() == host.address();
    }
}
