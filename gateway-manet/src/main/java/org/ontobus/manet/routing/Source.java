package org.ontobus.manet.routing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.summary.Advert;
import org.ontobus.manet.summary.Digest;

/**
 * A node as the source of a group. It floods queries only while it has something to say, and sends an event only if some
 * reply admits it.
 *
 * <pre>
 * idle      advertise, or stay        → forming
 * forming   a reply, or two periods among others → ready
 * ready     a new type is advertised  → forming
 * ready     nobody is heard           → forming
 * any       half a minute of silence  → idle
 * </pre>
 */
public final class Source {
    /** How long an event may be kept for repairs, which is only reached while nobody is in range. */
    static final long KEPT_MS = 600_000;

    /** The first rounds follow each other quickly, so that a lost query costs little time. */
    static final int QUICK_ROUNDS = 2;

    private static final long SETTLING_MS = 600;
    private static final long LEAST_GAP_MS = 250;

    /** Between two events, so that one is some hops away when the next starts, and replies come before the next query. */
    private static final long SPACING_MS = 4;
    private static final int IDLE_PERIODS = 10;
    private static final int MAX_RECENT_BYTES = 2 << 20;

    /** So many events bring the next query forward. */
    private static final int BATCH = JoinQuery.MAX_RECENT / 2;

    /** A query tells of the events since the last. A source that says little tells of this many, as that costs little. */
    private static final int FEW_RECENT = 8;

    /** An event is kept for as many rounds as members may ask for it. */
    private static final int KEPT_ROUNDS = Group.ASKS + 1;

    private final Host host;
    private final Link link;
    private final Protocol protocol;
    private final long periodMs;
    private final Forwarding forwarding;
    private final Deque<Recent> recent = new ArrayDeque<>();
    private final Lapsing<Integer, Advert> advertised;
    private @Nullable Integer leading;
    private @Nullable Echo echo;
    private int roles;
    private int sequence;
    private int round = -1;
    private int untold;
    private int recentBytes;
    private long dueMs = Long.MAX_VALUE;
    private long queriedMs = Long.MIN_VALUE / 2;
    private long activeUntilMs = Long.MIN_VALUE;
    private long settledMs;
    private long sentMs = Long.MIN_VALUE / 2;
    private long aloneUntilMs;

    private static final class Recent {
        final Data data;
        final long sinceMs;
        /** How many queries since were heard by anyone. */
        int rounds;

        Recent(Data data, long sinceMs) {
            this.data = data;
            this.sinceMs = sinceMs;
        }
    }

    Source(Host host, Link link, Protocol protocol, long periodMs) {
        this.host = host;
        this.link = link;
        this.protocol = protocol;
        this.periodMs = periodMs;
        forwarding = new Forwarding(host.agenda(), periodMs);
        advertised = new Lapsing<>(host.agenda(), KEPT_MS, Advert.MAX_EDITIONS - 1);
    }

    /** Takes on one of the roles of an {@link Advert}, or gives it up. With any role, it never goes idle. */
    public void role(int role, boolean held) {
        int before = roles;
        roles = held ? roles | role : roles & ~role;
        if (held && roles != before) {
            queryAtOnce();
        }
    }

    /** Names this edition first in its queries. */
    public void lead(int edition) {
        leading = edition;
        queryAtOnce();
    }

    /** Says that events of these types are to come. They should wait until it {@link #isReady}. */
    public void advertise(int edition, int types) {
        Advert known = advertised.get(edition);
        int before = known == null ? 0 : known.types();
        advertised.put(edition, new Advert(List.of(edition), before | types, 0));
        activeUntilMs = host.now() + IDLE_PERIODS * periodMs;
        if ((before | types) != before || dueMs == Long.MAX_VALUE) {
            settledMs = host.now() + LEAST_GAP_MS + SETTLING_MS;
            queryAtOnce();
        }
    }

    /** Whether an event that is sent now would reach those in the mesh who want it. */
    public boolean isReady() {
        if (protocol == Protocol.FLOOD) {
            return true;
        }
        long now = host.now();
        return now >= settledMs
                && link.heardSince(now - periodMs - SETTLING_MS)
                && (!forwarding.isEmpty() || now >= aloneUntilMs + 2 * periodMs)
                && untold < BATCH;
    }

    /** How long the next event should wait behind the last. */
    public long pauseMs() {
        return Math.max(0, sentMs + SPACING_MS - host.now());
    }

    /** Whether members may still ask for an event that they missed. */
    public boolean isTelling() {
        return !recent.isEmpty() && recent.getLast().rounds < 2;
    }

    public void send(Digest digest, byte[] payload) {
        Data data = new Data(host.address(), sequence++, 0, digest, payload);
        boolean wanted = protocol == Protocol.FLOOD || forwarding.admits(digest);
        sentMs = host.now();
        host.counters().count(wanted ? "sent.events" : "withheld.events");
        if (wanted) {
            link.broadcast(data.frame(), Urgency.DATA);
        }
        if (protocol != Protocol.FLOOD) {
            recent.add(new Recent(data, host.now()));
            recentBytes += payload.length;
            forget(oldest -> recent.size() > KEPT_ROUNDS * BATCH || recentBytes > MAX_RECENT_BYTES);
            if (++untold >= BATCH) {
                queryIn(0);
            }
        }
    }

    void heardEcho(JoinQuery copy, int neighbour) {
        if (echo != null && copy.round() == round) {
            echo.heardFrom(neighbour);
        }
    }

    /** Gives those of the missed events that it still has. */
    List<Data> replied(JoinReply reply) {
        forwarding.add(round, reply.wanted());
        Set<Integer> missed = Set.copyOf(reply.missed());
        return recent.stream()
                .filter(each -> host.now() - each.sinceMs < KEPT_MS && missed.contains(each.data.sequence()))
                .map(each -> each.data)
                .toList();
    }

    private void queryAtOnce() {
        if (dueMs == Long.MAX_VALUE) {
            aloneUntilMs = host.now();
        }
        queryIn(queriedMs + LEAST_GAP_MS - host.now());
    }

    private void queryIn(long delayMs) {
        long due = host.now() + Math.max(0, delayMs);
        if (protocol != Protocol.FLOOD && due < dueMs) {
            dueMs = due;
            host.agenda().after(delayMs, () -> {
                if (dueMs == due) {
                    query();
                }
            });
        }
    }

    private void query() {
        dueMs = Long.MAX_VALUE;
        if (link.heardSince(queriedMs)) {
            recent.stream().limit(Math.max(0, recent.size() - untold)).forEach(each -> each.rounds++);
        } else if (!link.heardSince(host.now() - periodMs)) {
            aloneUntilMs = host.now();
        }
        forget(oldest -> oldest.rounds >= KEPT_ROUNDS
                || host.now() - oldest.sinceMs >= KEPT_MS);
        if (roles == 0 && host.now() >= activeUntilMs && !isTelling()) {
            return;
        }
        long told = Math.max(FEW_RECENT, recent.stream().filter(each -> each.rounds == 0).count());
        List<Digest> digests = recent.stream()
                .skip(Math.max(0, recent.size() - Math.min(told, JoinQuery.MAX_RECENT)))
                .map(each -> each.data.digest())
                .toList();
        JoinQuery query = new JoinQuery(host.address(), ++round, 0, advert(), sequence - digests.size(), digests);
        host.counters().count("sent.queries");
        echo = new Echo(host, link, query.frame(), false).startEarly();
        queriedMs = host.now();
        untold = 0;
        long gapMs = round < QUICK_ROUNDS ? periodMs / 3 : periodMs;
        // Sources that once collide must not do so in every round.
        queryIn(gapMs - host.random().nextLong(gapMs / 10));
    }

    private void forget(Predicate<Recent> over) {
        while (!recent.isEmpty() && over.test(recent.element())) {
            recentBytes -= recent.remove().data.payload().length;
        }
    }

    private Advert advert() {
        Set<Integer> editions = new LinkedHashSet<>(leading == null ? List.of() : List.of(leading));
        int types = 0;
        for (Advert each : advertised.values()) {
            editions.addAll(each.editions());
            types |= each.types();
        }
        return new Advert(List.copyOf(editions), types, roles);
    }
}
