package org.ontobus.manet.simulation;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ontobus.manet.aggregation.Asking;
import org.ontobus.manet.aggregation.language.Query;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.Service;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.wire.Packer;

/**
 * Asks a mesh for the same figures in each {@link Way}, and counts what that costs. Node 0 is a gateway, and every other
 * has one reading an epoch. The seed alone decides the readings and their times, so the ways meet the very same ones.
 *
 * @param topology gives the same movement anew for each way
 */
public record Census(
        Supplier<Topology> topology,
        Air.Channel channel,
        StationSettings settings,
        Duration epoch,
        int epochs,
        long seed) {
    public static final Duration USUAL_EPOCH = Duration.ofSeconds(5);
    public static final String QUERY =
            "SELECT kind, COUNT(*), SUM(level), AVG(level), MIN(level), MAX(level) FROM Sighting GROUP BY kind";

    /** Before the first epoch, for the gateway to become known. */
    private static final Duration PRELUDE = Duration.ofSeconds(2);

    public enum Way {
        /** Nothing is collected, which leaves what the gateway costs in every way. */
        IDLE,
        /** Partial aggregates, merged on the way. */
        TAG,
        /** Each reading is posted to the gateway, along the tree that its queries leave. */
        POST,
        /** Each reading is published, and the gateway subscribes. */
        MULTICAST;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * What came of one way.
     *
     * @param counted the readings that the gateway has had, or that are in its results
     * @param transmissions datagrams of every kind by all nodes, the gateway's own queries included
     */
    public record Cost(Way way, long readings, long counted, long transmissions, long bytes) {
        public double completeness() {
            return readings == 0 ? 1 : (double) counted / readings;
        }
    }

    /** One for each way, in their order. */
    public List<Cost> compare() {
        return Stream.of(Way.values()).map(this::run).toList();
    }

    public Cost run(Way way) {
        SplittableRandom random = new SplittableRandom(seed);
        Topology places = topology.get();
        World world = new World(places, channel, random.nextLong());
        Edition edition = Sighting.edition();
        IntStream.range(0, places.nodes()).forEach(node -> world.start(node, settings, edition));
        Station gateway = world.station(0);
        gateway.lead(edition);
        world.run(PRELUDE);
        LongSupplier counted = collect(way, gateway, edition);
        for (int i = 0; i < epochs; i++) {
            for (int node = 1; node < places.nodes(); node++) {
                // Clear of the epoch's ends, so that each has one reading of each node.
                long atMs = (long) (epoch.toMillis() * (i + random.nextDouble(0.2, 0.95)));
                Sighting sighting = Sighting.any(random);
                world.at(
                        PRELUDE.plusMillis(atMs),
                        node,
                        station -> send(way, station, sighting, gateway.host().address()));
            }
        }
        world.run(epoch.multipliedBy(epochs).plus(Simulation.AFTERMATH));
        Counters air = world.air().counters();
        return new Cost(
                way,
                (long) epochs * (places.nodes() - 1),
                counted.getAsLong(),
                air.get("transmissions"),
                air.get("bytes"));
    }

    private LongSupplier collect(Way way, Station gateway, Edition edition) {
        Set<String> had = new HashSet<>();
        LongAdder folded = new LongAdder();
        switch (way) {
            case IDLE -> {}
            case TAG -> {
                Query query = Query.of(QUERY + " EVERY " + epoch.toMillis() + "ms", edition);
                AtomicReference<Asking> asking = new AtomicReference<>();
                asking.set(gateway.aggregates().ask(query, result -> {
                    result.rows().forEach(row -> folded.add(row.events()));
                    if (result.epoch() == epochs - 1) {
                        requireNonNull(asking.get()).close();
                    }
                }));
            }
            case POST ->
                gateway.post()
                        .on(
                                Service.AGGREGATION,
                                (from, message) -> had.add(edition.unpack(message.rest(), World.START)
                                        .event()
                                        .id()));
            case MULTICAST ->
                gateway.subscriptions()
                        .add(
                                new Interest("Sighting", ""),
                                (envelope, unused) -> had.add(envelope.event().id()));
        }
        return () -> had.size() + folded.sum();
    }

    private static void send(Way way, Station station, Sighting sighting, int gateway) {
        Station.Read read = station.read(
                reader -> reader.read(sighting.document(station.host().clock().instant())));
        Envelope envelope = Envelope.of(read.result().events().get(0));
        switch (way) {
            case IDLE -> {}
            case TAG -> station.aggregates().fold(envelope, read.edition());
            case POST ->
                station.post()
                        .send(
                                gateway,
                                Service.AGGREGATION,
                                new Packer().raw(read.edition().pack(envelope)),
                                Urgency.DATA);
            case MULTICAST -> station.publish(envelope, read.edition());
        }
    }
}
