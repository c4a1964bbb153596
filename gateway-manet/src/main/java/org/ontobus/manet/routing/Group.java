package org.ontobus.manet.routing;

import java.util.Objects;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.summary.Digest;
import org.ontobus.manet.summary.Summary;

/** One node's place in the multicast group of another: the way to that source, and what it has told that way. */
final class Group {
    /** Nodes reply in turn from this far out, so that one reply speaks for all behind it. */
    private static final int HORIZON = 7;

    private static final int TURN_MS = 30;
    private static final int MAX_UPSTREAM = 3;

    final Forwarding forwarding;
    private final Host host;
    private final Link link;
    private final Seen seen;
    private final Deque<Integer> upstream = new ArrayDeque<>();
    private final Set<Integer> missed = new TreeSet<>();
    private JoinQuery query;
    private @Nullable Echo echo;
    private @Nullable Integer former;
    private Summary own = Summary.NOTHING;
    private Summary told = Summary.NOTHING;
    private long turnMs;
    private boolean replying;

    Group(Host host, Link link, Seen seen, Forwarding forwarding, JoinQuery query) {
        this.host = host;
        this.link = link;
        this.seen = seen;
        this.forwarding = forwarding;
        this.query = query;
    }

    JoinQuery query() {
        return query;
    }

    /** Begins a round, on the first copy of its query. */
    void begin(JoinQuery next, int neighbour) {
        query = next;
        former = upstream.peek();
        upstream.clear();
        upstream.add(neighbour);
        told = Summary.NOTHING;
        turnMs = host.now() + (long) Math.max(0, HORIZON - next.hops()) * TURN_MS;
        echo = null;
        if (next.hops() < Multicast.MAX_HOPS) {
            Echo own = new Echo(host, link, next.relayed().frame(), next.round() < Source.QUICK_ROUNDS);
            // A relay speaks first, and so stays one. Else each round would draw a new tree beside those still in force.
            echo = forwarding.of(next.round() - 1).isEmpty() || Boolean.getBoolean("noearly") ? own.start() : own.startEarly();
        }
        heardAgain(next, neighbour);
    }

    /** A neighbour that is no farther from the source than the first cannot be behind this node, and so may stand in. */
    void heardAgain(JoinQuery copy, int neighbour) {
        if (echo != null) {
            echo.heardFrom(neighbour);
        }
        if (copy.hops() > query.hops() || upstream.contains(neighbour)) {
            return;
        }
        if (Objects.equals(former, neighbour) && told.isEmpty() && !Boolean.getBoolean("nostick")) {
            upstream.addFirst(neighbour);
        } else if (upstream.size() < MAX_UPSTREAM) {
            upstream.add(neighbour);
        }
    }

    /** Says what this node itself wants, and asks for what it has missed of that. */
    void join(Summary wanted) {
        own = wanted;
        for (int i = 0; i < query.recent().size(); i++) {
            if (wanted.admits(query.recent().get(i)) && query.first() + i >= 0) {
                miss(query.first() + i);
            }
        }
        replySoon();
    }

    boolean wants(Digest digest) {
        return own.admits(digest);
    }

    void miss(int sequence) {
        if (missed.size() < JoinQuery.MAX_RECENT && !hasNoUseFor(sequence)) {
            missed.add(sequence);
        }
    }

    void replySoon() {
        if (!replying) {
            replying = true;
            host.jittered(Math.max(0, turnMs - host.now()), TURN_MS / 2, this::reply);
        }
    }

    private void reply() {
        replying = false;
        missed.removeIf(this::hasNoUseFor);
        Summary wanted = own.or(forwarding.of(query.round()));
        if (!told.covers(wanted) || !missed.isEmpty()) {
            told = wanted;
            send(new JoinReply(query.origin(), wanted, List.copyOf(missed)), query.round());
            missed.clear();
        }
    }

    private void send(JoinReply reply, int round) {
        Integer neighbour = upstream.peek();
        if (neighbour != null && round == query.round()) {
            host.counters().count("sent.replies");
            link.send(neighbour, reply.frame(), Urgency.CONTROL, () -> {
                if (round == query.round()) {
                    upstream.remove(neighbour);
                    send(reply, round);
                }
            });
        }
    }

    private boolean hasNoUseFor(int sequence) {
        return seen.has(query.origin(), sequence) && !forwarding.owes(sequence);
    }
}
