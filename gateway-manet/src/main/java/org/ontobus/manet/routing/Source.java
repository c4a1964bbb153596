package org.ontobus.manet.routing;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
 * idle     a type is advertised, or a role taken   → forming
 * forming  a reply, or two periods among others    → ready
 * ready    a new type, or nobody in range          → forming
 * any      ten periods with no event and no role   → idle
 * </pre>
 */
public final class Source {

    /** The first rounds follow each other quickly, so that a lost query costs little time. */
    static final int QUICK_ROUNDS = 2;

    private static final long SETTLING_MS = 600;
    private static final long LEAST_GAP_MS = 250;

    private static final int IDLE_PERIODS = 10;

    private final Host host;
    private final Link link;
    private final Protocol protocol;
    private final long periodMs;
    private final Forwarding forwarding;
    private final Recent recent;
    private final Spacing spacing = new Spacing();
    private final Lapsing<Integer, Advert> advertised;
    private @Nullable Integer leading;
    private @Nullable Echo echo;
    private int roles;
    private int sequence;
    private int round = -1;

    private long dueMs = Long.MAX_VALUE;
    private long queriedMs = Long.MIN_VALUE / 2;
    private long activeUntilMs = Long.MIN_VALUE;
    private long settledMs;

    private long aloneUntilMs;

    Source(Host host, Link link, Protocol protocol, long periodMs) {
        this.host = host;
        this.link = link;
        this.protocol = protocol;
        this.periodMs = periodMs;
        forwarding = new Forwarding(host.agenda(), periodMs);
        recent = new Recent(host.agenda());
        advertised = new Lapsing<>(host.agenda(), Recent.KEPT_MS, Advert.MAX_EDITIONS - 1);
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
                && recent.untold() < Recent.BATCH;
    }

    /** How long the next event should wait behind the last. */
    public long pauseMs() {
        return spacing.pauseMs(host.now());
    }

    /** Whether members may still ask for an event that they missed. */
    public boolean isTelling() {
        return recent.isFresh();
    }

    public void send(Digest digest, byte[] payload, boolean durable) {
        Data data = new Data(host.address(), sequence++, 0, durable, digest, payload);
        boolean wanted = protocol == Protocol.FLOOD || forwarding.admits(digest);

        host.counters().count(wanted ? "sent.events" : "withheld.events");
        if (wanted) {
            spacing.sent(host.now());
            link.broadcast(data.frame(), Urgency.DATA);
        }
        if (protocol != Protocol.FLOOD) {
            recent.add(data);
            if (recent.untold() >= Recent.BATCH) {
                queryAtOnce();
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
        spacing.missed(reply.missed().size());
        return recent.find(Set.copyOf(reply.missed()));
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
        recent.age(link.heardSince(queriedMs));
        if (!link.heardSince(host.now() - periodMs - SETTLING_MS)) {
            aloneUntilMs = host.now();
        }
        if (roles == 0 && host.now() >= activeUntilMs && !isTelling()) {
            return;
        }
        spacing.queried(recent.untold());
        List<Digest> digests = recent.tell(!link.isCrowded() || recent.untold() >= Recent.BATCH);
        JoinQuery query = new JoinQuery(host.address(), ++round, 0, advert(), sequence - digests.size(), digests);
        host.counters().count("sent.queries");
        echo = new Echo(host, link, query.frame(), false).startEarly();
        queriedMs = host.now();

        long gapMs = round < QUICK_ROUNDS ? periodMs / 3 : periodMs;
        // Sources that once collide must not do so in every round.
        queryIn(gapMs - host.random().nextLong(gapMs / 10));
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
