package org.ontobus.manet.gateway;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.custody.CustodySettings;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.fetching.Lender;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.lives.Fate;
import org.ontobus.manet.lives.Replayer;
import org.ontobus.manet.station.Station;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.RepeatWindow;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** Puts the grid's events on the mesh, and keeps them in full for peers to fetch. Used on the station's thread. */
final class Downward {

    /** How many events may wait for the radio. The rest stay with the node, where a crash of the gateway cannot lose them. */
    private static final int AHEAD = 32;

    /** How many more may, that have an expiry. Only by reading on does it learn that one of them has been superseded. */
    private static final int PERISHABLE_AHEAD = 1_000;

    private final Station station;
    private final Ledger ledger;
    private final Replayer replayer;
    private final Host host;
    private final Stock kept;
    /** An event comes once for each of the gateway's subscriptions that it matches. */
    private final RepeatWindow sent = new RepeatWindow(Duration.ofMinutes(10), 20_000);

    private Stock.@Nullable Entry lastLent;
    private byte @Nullable [] lastBytes;

    /**
     * An event in full, and as it goes on the air.
     *
     * @param thin null if no peer wants it
     * @param timestamp its message's, which tells it from one with the same content that was published again
     * @param ended whether it was superseded or cancelled while it waited at the node
     */
    record Load(
            Envelope full,
            @Nullable Envelope thin,
            Edition edition,
            boolean persistent,
            long timestamp,
            boolean ended,
            String digest) {
        Load(
                Envelope full,
                @Nullable Envelope thin,
                Edition edition,
                boolean persistent,
                long timestamp,
                boolean ended) {
            this(
                    full,
                    thin,
                    edition,
                    persistent,
                    timestamp,
                    ended,
                    new Digest()
                            .add(Long.toString(timestamp))
                            .add(full.channel())
                            .add(full.event())
                            .hex(24));
        }
    }

    /** {@code wake} is run when a replay needs events. */
    Downward(Station station, long maxBytes, long peerBytes, Runnable wake) {
        ledger = new Ledger(station);
        replayer = new Replayer(station.host(), station.link(), station.post(), wake);
        station.custody().configure(CustodySettings.DEFAULT.holding(Stock.MAX_RECORDS, peerBytes));
        this.station = station;
        host = station.host();
        kept = new Stock(host, "gateway/full/", maxBytes, "full-event");
        var unused = new Lender(station.link(), station.post(), this::full);
    }

    /** While the gateway is alone its radio takes nothing, but the store for durable peers does. */
    boolean hasRoom(boolean durable) {
        int ahead = AHEAD + Math.min(PERISHABLE_AHEAD, station.outbox().perishable());
        boolean onTheAir = station.outbox().size() < ahead && station.outbox().hasRoom();
        return durable
                ? station.custody().hasRoom()
                        && (onTheAir || station.link().neighbours().isEmpty())
                : onTheAir;
    }

    /**
     * Says whether the node need keep the event no longer.
     *
     * @param durable whether it came by a durable subscription, whose copy is the one that must not be lost
     * @throws RefusedException if the mesh cannot carry it
     */
    boolean send(Load load, boolean durable) {
        Instant now = Instant.ofEpochMilli(host.now());
        boolean fresh = !sent.contains(load.digest, now);
        Fate fate = Fate.of(load.full);
        if (fresh && !fate.ends().isEmpty()) {
            ledger.withdrawFor(fate);
            replayer.withdraw(fate);
        }
        if (load.thin == null) {
            host.counters().count("gateway.unwanted");
            return true;
        }
        Envelope thin = fate.ends().isEmpty() ? load.thin : ledger.heir(load.thin);
        String over = reasonToSkip(load, fate);
        if (over != null) {
            if (fresh) {
                sent.add(load.digest, now);
                host.counters().drop(over);
            }
            ledger.skip(Fate.of(thin));
            return true;
        }
        String inCustody = load.digest + " kept";
        boolean owed = load.persistent
                && !sent.contains(inCustody, now)
                && station.custody().isWanted(thin, load.edition);
        if (owed && takeCustody(thin, load.edition)) {
            sent.add(inCustody, now);
        } else if (owed && durable) {
            return false;
        } else if (fresh) {
            station.publish(thin, load.edition);
            ledger.sent(Fate.of(thin), false);
        }
        if (fresh) {
            sent.add(load.digest, now);
            if (thin.abridged()) {
                host.counters().count("gateway.abridged");
            }
            host.counters().count("gateway.down");
            keep(load, thin.abridged());
        }
        return true;
    }

    /** Adds an active event to one peer's replay. */
    void replay(Load load, Replayer.Replay replay) {
        if (load.ended) {
            host.counters().drop("superseded");
        } else if (load.thin != null) {
            replay.add(load.thin, load.edition);
            keep(load, load.thin.abridged());
        }
    }

    Replayer replayer() {
        return replayer;
    }

    /** Null if it is to go. One that had expired when it was published has not waited too long, and is for its subscribers to judge. */
    private @Nullable String reasonToSkip(Load load, Fate fate) {
        if (fate.cancellation()) {
            return null;
        } else if (load.ended) {
            return ledger.isMissingLink(fate) ? null : "superseded";
        }
        return fate.expiresMs() > load.timestamp
                        && fate.expiresMs() <= host.clock().millis()
                ? "expired"
                : null;
    }

    private boolean takeCustody(Envelope thin, Edition edition) {
        try {
            station.publishDurably(thin, edition);
            ledger.sent(Fate.of(thin), true);
            return true;
        } catch (RefusedException e) {
            if (e.code() != Code.DISK_FULL) {
                throw e;
            }
            return false;
        }
    }

    Stock kept() {
        return kept;
    }

    /** Those that went abridged outlast those that the peers have had whole. */
    private void keep(Load load, boolean abridged) {
        int rank = abridged ? 1 : 0;
        try {
            byte[] packed = load.edition.pack(load.full);
            if (packed.length <= Lender.MAX_BYTES
                    && kept.add(rank, rank, tag(load.full.event().id()), packed)) {
                if (abridged) {
                    host.shelf().sync();
                }
                return;
            }
        } catch (RefusedException | UncheckedIOException e) {
            // It is too large to be coded, or the disk is full. What the radio has taken still goes.
        }
        host.counters().drop("full-event");
    }

    private byte @Nullable [] full(String id) {
        Stock.Entry entry = kept.find(tag(id));
        if (!Objects.equals(entry, lastLent)) {
            lastLent = entry;
            lastBytes = entry == null ? null : kept.read(entry);
        }
        return lastBytes;
    }

    private static String tag(String id) {
        return new Digest().add(id).hex(24);
    }
}
