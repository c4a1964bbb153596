package org.ontobus.manet.routing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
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

    private static final int TURN_MS = 45;
    private static final int MAX_UPSTREAM = 3;

    /** In how many rounds it asks for an event that it has missed. */
    static final int ASKS = 3;

    final Forwarding forwarding;
    private final Host host;
    private final Link link;
    private final Seen seen;
    private final Deque<Integer> upstream = new ArrayDeque<>();

    /** By sequence number, the last round in which to ask for it. */
    private final NavigableMap<Integer, Integer> missed = new TreeMap<>();

    private JoinQuery query;
    private @Nullable Echo echo;
    private Summary own = Summary.NOTHING;

    /** Its last reply, and the round of that. */
    private JoinReply told;

    private int toldRound = Integer.MIN_VALUE;
    private long turnMs;
    private boolean replying;

    Group(Host host, Link link, Seen seen, Forwarding forwarding, JoinQuery query) {
        this.host = host;
        this.link = link;
        this.seen = seen;
        this.forwarding = forwarding;
        this.query = query;
        told = new JoinReply(query.origin(), 0, Summary.NOTHING, List.of());
    }

    JoinQuery query() {
        return query;
    }

    /** Begins a round, on the first copy of its query. */
    void begin(JoinQuery next, int neighbour) {
        query = next;
        upstream.clear();
        upstream.add(neighbour);
        missed.values().removeIf(last -> last < next.round());
        turnMs = host.now() + (long) Math.max(0, HORIZON - next.hops()) * TURN_MS;
        echo = null;
        if (next.hops() < Multicast.MAX_HOPS) {
            Echo relayed = new Echo(host, link, next.relayed().frame(), next.round() < Source.QUICK_ROUNDS);
            // A relay speaks first, and so stays one. Else each round would draw a new tree beside those still in
            // force.
            boolean relay = !forwarding.of(next.round() - 1).isEmpty();
            echo = relay ? relayed.startEarly() : relayed.start();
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
        if (neighbour == told.to() && toldRound != query.round()) {
            upstream.addFirst(neighbour);
        } else if (upstream.size() < MAX_UPSTREAM) {
            upstream.add(neighbour);
        }
    }

    /** Says what this node itself wants, and asks for what it has missed of that. */
    void join(Summary wanted) {
        own = wanted;
        for (int i = 0; i < query.recent().size(); i++) {
            if (wanted.admits(query.recent().get(i))) {
                miss(query.first() + i, ASKS);
            }
        }
        replySoon();
    }

    boolean wants(Digest digest) {
        return own.admits(digest);
    }

    void miss(int sequence, int rounds) {
        if (missed.size() < JoinQuery.MAX_RECENT && !hasNoUseFor(sequence)) {
            missed.merge(sequence, query.round() + rounds - 1, Math::max);
        }
    }

    void replySoon() {
        if (!replying) {
            replying = true;
            host.jittered(Math.max(0, turnMs - host.now()), TURN_MS - 5, this::reply);
        }
    }

    private void reply() {
        replying = false;
        missed.keySet().removeIf(this::hasNoUseFor);
        Summary wanted = own.or(forwarding.of(query.round()));
        Integer neighbour = upstream.peek();
        if (neighbour == null || (wanted.isEmpty() && missed.isEmpty())) {
            return;
        }
        boolean news = neighbour != told.to() || !told.wanted().covers(wanted);
        boolean sameRound = toldRound == query.round();
        if (sameRound && !news && told.missed().containsAll(missed.keySet())) {
            return;
        }
        boolean refresh = neighbour == told.to() && toldRound >= query.round() - 1;
        told = new JoinReply(query.origin(), neighbour, wanted, List.copyOf(missed.keySet()));
        toldRound = query.round();
        host.counters().count("sent.replies");
        if (link.isCrowded() && refresh) {
            // Earlier rounds are still in force there, so a loss would cost less than confirming it.
            link.broadcast(told.frame(), Urgency.CONTROL);
        } else {
            link.send(neighbour, told.frame(), Urgency.CONTROL, () -> {
                if (upstream.size() > 1 && upstream.remove(neighbour)) {
                    replySoon();
                }
            });
        }
    }

    private boolean hasNoUseFor(int sequence) {
        return seen.has(query.origin(), sequence) && !forwarding.owes(sequence);
    }
}
