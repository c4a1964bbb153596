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
import org.ontobus.manet.station.Station;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.RepeatWindow;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** Puts the grid's events on the mesh, and keeps them in full for peers to fetch. Used on the station's thread. */
final class Downward {
    /** The property by which other gateways know to leave an event alone. */
    static final String FROM_GRID = "ob_grid";
    /** How many events may wait for the radio. The rest stay with the node, where a crash of the gateway cannot lose them. */
    private static final int AHEAD = 32;

    private final Station station;
    private final Host host;
    private final Stock kept;
    /** An event comes once for each of the gateway's subscriptions that it matches. */
    private final RepeatWindow sent = new RepeatWindow(Duration.ofMinutes(10), 20_000);

    private Stock.@Nullable Entry lastLent;
    private byte @Nullable [] lastBytes;

    /** An event in full, and as it goes on the air. */
    record Load(Envelope full, Envelope thin, Edition edition, boolean persistent, String digest) {
        /** {@code timestamp} is its message's, and tells it from one with the same content that was published again. */
        Load(Envelope full, Envelope thin, Edition edition, boolean persistent, long timestamp) {
            this(
                    full,
                    thin,
                    edition,
                    persistent,
                    new Digest()
                            .add(Long.toString(timestamp))
                            .add(full.channel())
                            .add(full.event())
                            .hex(24));
        }
    }

    Downward(Station station, long maxBytes, long peerBytes) {
        station.custody().configure(CustodySettings.DEFAULT.holding(Stock.MAX_RECORDS, peerBytes));
        this.station = station;
        host = station.host();
        kept = new Stock(host, "gateway/full/", maxBytes, "full-event");
        var unused = new Lender(station.link(), station.post(), this::full);
    }

    /** While the gateway is alone its radio takes nothing, but the store for durable peers does. */
    boolean hasRoom(boolean durable) {
        boolean onTheAir = station.outbox().size() < AHEAD && station.outbox().hasRoom();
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
        String inCustody = load.digest + " kept";
        boolean owed = load.persistent
                && !sent.contains(inCustody, now)
                && station.custody().isWanted(load.thin, load.edition);
        if (owed && takeCustody(load)) {
            sent.add(inCustody, now);
        } else if (owed && durable) {
            return false;
        } else if (fresh) {
            station.publish(load.thin, load.edition);
        }
        if (fresh) {
            sent.add(load.digest, now);
            if (load.thin.abridged()) {
                host.counters().count("gateway.abridged");
            }
            host.counters().count("gateway.down");
            keep(load);
        }
        return true;
    }

    private boolean takeCustody(Load load) {
        try {
            station.publishDurably(load.thin, load.edition);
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
    private void keep(Load load) {
        int rank = load.thin.abridged() ? 1 : 0;
        try {
            byte[] packed = load.edition.pack(load.full);
            if (packed.length <= Lender.MAX_BYTES
                    && kept.add(rank, rank, tag(load.full.event().id()), packed)) {
                if (load.thin.abridged()) {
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
