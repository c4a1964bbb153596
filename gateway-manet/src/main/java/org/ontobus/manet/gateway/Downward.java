package org.ontobus.manet.gateway;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.fetching.Lender;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.station.Station;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.RepeatWindow;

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
        /** For any thread, since abridging an image takes a while. */
        static Load of(Envelope full, Edition edition, boolean persistent, long timestamp) {
            String digest = new Digest()
                    .add(Long.toString(timestamp))
                    .add(full.channel())
                    .add(full.event())
                    .hex(24);
            return new Load(full, full, edition, persistent, digest);
        }
    }

    Downward(Station station, long maxBytes) {
        this.station = station;
        host = station.host();
        kept = new Stock(host, "gateway/full/", maxBytes, "full-event");
        var unused = new Lender(station.link(), station.post(), this::full);
    }

    boolean hasRoom() {
        return station.outbox().size() < AHEAD && station.outbox().hasRoom();
    }

    /** When it returns, the node need not keep the event. Throws a {@link RefusedException} if the mesh cannot carry it. */
    void send(Load load) {
        Instant now = Instant.ofEpochMilli(host.now());
        if (sent.contains(load.digest, now)) {
            return;
        }
        keep(load);
        station.publish(load.thin, load.edition);
        sent.add(load.digest, now);
        host.counters().count("gateway.down");
    }

    Stock kept() {
        return kept;
    }

    /** Those that went abridged outlast those that the peers have had whole. */
    private void keep(Load load) {
        byte[] packed = load.edition.pack(load.full);
        int rank = load.thin.abridged() ? 1 : 0;
        if (packed.length > Lender.MAX_BYTES
                || !kept.add(rank, rank, tag(load.full.event().id()), packed)) {
            host.counters().drop("full-event");
        }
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
