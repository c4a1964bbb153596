package org.ontobus.manet.simulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.ontology.events.Event;

/**
 * One run of sources and subscribers. The seed alone decides who they are, what they want and what is published when, so
 * protocols are compared on the very same traffic.
 */
public final class Simulation {
    /** After the last event, for what is still on its way. */
    public static final Duration AFTERMATH = Duration.ofSeconds(10);

    private final World world;
    private final Traffic traffic;
    private final Manner manner;
    private final Ledger ledger = new Ledger();
    private final List<Integer> sources;
    private final List<Integer> subscribers;

    public Simulation(Topology topology, Air.Channel channel, StationSettings settings, Traffic traffic, long seed) {
        this(topology, channel, settings, traffic, seed, new Manner() {});
    }

    Simulation(
            Topology topology,
            Air.Channel channel,
            StationSettings settings,
            Traffic traffic,
            long seed,
            Manner manner) {
        if (traffic.sources() + traffic.subscribers() > topology.nodes()) {
            throw new IllegalArgumentException(traffic.sources() + " sources and " + traffic.subscribers()
                    + " subscribers are more than the " + topology.nodes() + " nodes");
        }
        this.traffic = traffic;
        this.manner = manner;
        SplittableRandom random = new SplittableRandom(seed);
        world = new World(topology, channel, random.nextLong());
        Edition edition = Sighting.edition();
        List<Integer> nodes =
                new ArrayList<>(IntStream.range(0, topology.nodes()).boxed().toList());
        nodes.forEach(node -> manner.start(world, node, settings, edition));
        Collections.shuffle(nodes, new Random(random.nextLong()));
        sources = List.copyOf(nodes.subList(0, traffic.sources()));
        subscribers = List.copyOf(nodes.subList(traffic.sources(), traffic.sources() + traffic.subscribers()));
        subscribers.forEach(node -> subscribe(node, Sighting.wish(random)));
        sources.forEach(node -> publish(node, random.nextDouble(), random.split()));
    }

    public World world() {
        return world;
    }

    public List<Integer> sources() {
        return sources;
    }

    public List<Integer> subscribers() {
        return subscribers;
    }

    /** When it is over, from its start. */
    public Duration end() {
        return manner.end(traffic);
    }

    /** How it stands now. */
    public Outcome outcome() {
        return ledger.outcome(world.air());
    }

    /** Runs whatever is left of it. */
    public Outcome finish() {
        world.run(end().minus(world.elapsed()));
        return outcome();
    }

    private void subscribe(int node, Sighting.Wish wish) {
        ledger.subscribed(node, wish);
        manner.subscribe(
                world.station(node),
                wish.interest(),
                envelope -> ledger.received(node, envelope.event().id(), world.elapsed()));
    }

    /** {@code turn} counts the source's intervals from the start. */
    private void publish(int node, double turn, RandomGenerator random) {
        Duration time = Duration.ofNanos((long) (1e9 * turn / traffic.eventsPerSecond()));
        if (time.compareTo(traffic.duration()) < 0) {
            world.at(time, node, station -> {
                Sighting sighting = Sighting.any(random);
                Station.Read read = station.read(reader -> reader.read(sighting.document(world.now())));
                Event event = read.result().events().get(0);
                BitSet wanting = ledger.published(event.id(), sighting, world.elapsed());
                manner.publish(world, node, Envelope.of(event), read.edition(), wanting);
                publish(node, turn + 1, random);
            });
        }
    }
}
