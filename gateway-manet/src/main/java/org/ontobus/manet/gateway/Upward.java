package org.ontobus.manet.gateway;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;
import org.ontobus.ontology.syntax.Names;

/** Subscribes on the mesh to what the grid wants, and stores it until the node has it. Used on the station's thread. */
final class Upward {
    private static final String SUBSCRIPTION = "grid";
    private static final int PRIORITIES = 10;
    private static final long SYNC_MS = 100;
    private static final long PUBLISHER_LIFE_MS = 86_400_000;
    private static final int MOST_PUBLISHERS = 1024;
    /** What a node gives an event, and a mesh does not. A selector that reads one is left to the node. */
    private static final Pattern ONLY_ON_THE_GRID =
            Pattern.compile("(JMS|_*AMQ)(?!Priority$|Expiration$|CorrelationID$|Type$).*|ob_mesh|ob_ontology");

    /** Every update and cancellation, since the grid may hold what it ends as active, whoever subscribes there now. */
    private static final Interest ENDINGS = new Interest(Names.CORE + "BaseEvent", "FALSE AND ob_follow = true");

    private final Station station;
    private final Host host;
    private final Runnable stored;
    private final Stock stock;
    private final Lapsing<String, Long> taken;
    private int interests;
    private boolean syncing;

    /** One that is stored, until it is {@linkplain #settle settled}. */
    record Waiting(Stock.Entry entry, Parcel parcel) {}

    Upward(Station station, long maxBytes, Runnable stored) {
        this.station = station;
        this.stored = stored;
        host = station.host();
        taken = new Lapsing<>(host.agenda(), PUBLISHER_LIFE_MS, MOST_PUBLISHERS);
        stock = new Stock(host, "gateway/uplink/", maxBytes, "uplink-full");
    }

    /** All are durable on the mesh, so that a durable event reaches also a plain subscriber after a broken link. */
    void want(List<Briefing.Want> wants) {
        List<Interest> wanted = wants.stream().map(Upward::interest).distinct().toList();
        interests = wanted.size();
        station.custody()
                .subscribe(
                        SUBSCRIPTION,
                        Stream.concat(wanted.stream(), Stream.of(ENDINGS)).toList(),
                        (envelope, edition, answer) -> {
                            if (take(envelope, answer.isDurable())) {
                                answer.acknowledge();
                            } else {
                                answer.release();
                            }
                        });
    }

    int interests() {
        return interests;
    }

    /** How many events of the peer with this name it has stored. */
    long takenFrom(String publisher) {
        return Objects.requireNonNullElse(taken.get(publisher), 0L);
    }

    Stock stock() {
        return stock;
    }

    /** The oldest of the most urgent that has not expired. */
    @Nullable
    Waiting next() {
        for (int priority = PRIORITIES - 1; priority >= 0; ) {
            Stock.Entry entry = Stream.of(priority, PRIORITIES + priority)
                    .map(stock::oldest)
                    .filter(Objects::nonNull)
                    .min(Comparator.comparingLong(Stock.Entry::number))
                    .orElse(null);
            Parcel parcel = entry == null ? null : open(entry);
            if (entry == null) {
                priority--;
            } else if (parcel == null
                    || (parcel.expires() != 0
                            && parcel.expires() <= host.clock().millis())) {
                stock.remove(entry);
                host.counters().drop(parcel == null ? "unreadable" : "expired");
            } else {
                return new Waiting(entry, parcel);
            }
        }
        return null;
    }

    /** If a crash undoes this, the node catches the second copy. */
    void settle(Waiting waiting) {
        stock.remove(waiting.entry);
        syncSoon();
    }

    /** Says whether the event is seen to. A durable one outranks all others, and is never dropped for another. */
    boolean take(Envelope envelope, boolean durable) {
        if (envelope.isFromGrid()) {
            return true;
        }
        int rank = envelope.priority() + (durable ? PRIORITIES : 0);
        if (!stock.add(rank, Math.min(rank, PRIORITIES - 1), "", Json.write(Parcel.of(envelope, durable)))) {
            host.counters().count(durable ? "gateway.left-with-peer" : "dropped.uplink-full");
            return false;
        }

        if (!envelope.publisher().isEmpty()) {
            taken.put(envelope.publisher(), takenFrom(envelope.publisher()) + 1);
        }
        syncSoon();
        stored.run();
        return true;
    }

    private @Nullable Parcel open(Stock.Entry entry) {
        byte[] record = stock.read(entry);
        try {
            return record == null ? null : Json.read(record, Parcel.class, "a stored event");
        } catch (RefusedException e) {
            if (Versions.isLater(e)) {
                throw e;
            }
            return null;
        }
    }

    private void syncSoon() {
        if (!syncing) {
            syncing = true;
            host.agenda().after(SYNC_MS, () -> {
                syncing = false;
                host.shelf().sync();
            });
        }
    }

    private static Interest interest(Briefing.Want want) {
        return want.resolution().keySet().stream()
                        .anyMatch(name -> ONLY_ON_THE_GRID.matcher(name).matches())
                ? new Interest(want.type(), want.channel(), "", Map.of())
                : new Interest(want.type(), want.channel(), want.selector(), want.resolution());
    }
}
