package org.ontobus.manet.simulation;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Agenda;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.MemoryShelf;
import org.ontobus.manet.host.Shelf;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;

/** Stations on a simulated clock and channel. The same seed and the same calls give the same run. */
public final class World {
    public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private final Timeline timeline = new Timeline();
    private final SplittableRandom random;
    private final Topology topology;
    private final Air air;
    private final List<Place> places;

    /** One node's hardware, which outlasts a restart. */
    private static final class Place {
        final Shelf shelf = new MemoryShelf();

        @Nullable
        Station station;

        long wakesMs = Long.MAX_VALUE;
    }

    public World(Topology topology, Air.Channel channel, long seed) {
        this.topology = topology;
        random = new SplittableRandom(seed);
        places = Stream.generate(Place::new).limit(topology.nodes()).toList();
        air = new Air(
                timeline,
                topology,
                channel,
                random.split(),
                (node, datagram) -> call(node, station -> station.receive(datagram)));
    }

    /** Starts a station at a node, in place of any that was there, and with what that one had stored. */
    public Station start(int node, StationSettings settings, Edition edition) {
        Place place = places.get(node);
        Host host = new Host(
                Host.newAddress(random),
                new Agenda(() -> timeline.now() / 1000),
                this::now,
                random.split(),
                datagram -> air.transmit(node, datagram),
                place.shelf,
                new Counters());
        Station station = new Station(host, settings, edition);
        place.station = station;
        return station;
    }

    /** As if its power were cut. */
    public void stop(int node) {
        places.get(node).station = null;
    }

    public Station station(int node) {
        return requireNonNull(places.get(node).station);
    }

    public Topology topology() {
        return topology;
    }

    /** What all the running stations have counted under this name. */
    public long total(String counter) {
        return places.stream()
                .mapToLong(place -> place.station == null
                        ? 0
                        : place.station.host().counters().get(counter))
                .sum();
    }

    public Air air() {
        return air;
    }

    public Instant now() {
        return START.plusNanos(1000 * timeline.now());
    }

    public Duration elapsed() {
        return Duration.between(START, now());
    }

    /** Has the node's station do something at that time from the start, if it is running then. */
    public void at(Duration time, int node, Consumer<Station> work) {
        timeline.at(time.toNanos() / 1000, () -> call(node, work));
    }

    /** Lets time pass. Stations may be called directly between two runs. */
    public void run(Duration time) {
        IntStream.range(0, places.size()).forEach(node -> call(node, station -> {}));
        timeline.runUntil(timeline.now() + time.toNanos() / 1000);
    }

    private void call(int node, Consumer<Station> work) {
        Place place = places.get(node);
        Station station = place.station;
        if (station == null) {
            return;
        }
        work.accept(station);
        long dueMs = station.host().agenda().run();
        if (dueMs < place.wakesMs) {
            place.wakesMs = dueMs;
            timeline.at(1000 * dueMs, () -> {
                if (place.wakesMs == dueMs) {
                    place.wakesMs = Long.MAX_VALUE;
                    call(node, unused -> {});
                }
            });
        }
    }
}
