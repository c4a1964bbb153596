package org.ontobus.manet.simulation;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.custody.CustodySettings;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.RefusedException;

/**
 * One run of durable events over a contact trace, beside the best that the trace allows for the very same events.
 *
 * <p>A trace records when one radio found another, and many of its contacts last a second. So each station is told when a
 * contact begins, and sends a beacon then.
 */
public final class DurableSimulation {
    /** Every node carries. As contacts are announced, beacons are needed seldom. */
    public static final CustodySettings CARRYING =
            CustodySettings.DEFAULT.carrying(true).beaconing(Duration.ofSeconds(100));

    private static final int EVENTS_PER_SOURCE = 100;
    private static final int ANNOUNCE_SPREAD_MICROS = 50_000;

    private final ContactTrace trace;
    private final Traffic traffic;
    private final CustodySettings custody;
    private final World world;
    private final BestDelivery bestDelivery;
    private final Duration end;
    private final Ledger ledger = new Ledger();
    private final List<Duration> bestDelays = new ArrayList<>();
    private final List<Integer> sources;
    private final List<Integer> subscribers;
    private long receipts;

    /**
     * What came of it.
     *
     * @param bestDelays of the deliveries that the trace allows, shortest first
     * @param receipts deliveries that their publishers have learnt of
     */
    public record Result(Outcome outcome, List<Duration> bestDelays, long receipts) {
        /** How many of the wanted deliveries the trace allows. */
        public long possible() {
            return bestDelays.size();
        }

        /** As {@link Outcome#delay}. */
        public Duration bestDelay(double share) {
            return bestDelays.isEmpty()
                    ? Duration.ZERO
                    : bestDelays.get((int) Math.ceil(share * (bestDelays.size() - 1)));
        }
    }

    /** The run lasts as long as the trace, or until the last event has expired. */
    public DurableSimulation(
            ContactTrace trace,
            Air.Channel channel,
            StationSettings settings,
            CustodySettings custody,
            Traffic traffic,
            long seed) {
        if (traffic.sources() + traffic.subscribers() > trace.nodes()) {
            throw new IllegalArgumentException(traffic.sources() + " sources and " + traffic.subscribers()
                    + " subscribers are more than the " + trace.nodes() + " nodes");
        }
        this.trace = trace;
        this.traffic = traffic;
        this.custody = custody;
        SplittableRandom random = new SplittableRandom(seed);
        world = new World(trace, channel, random.nextLong());
        bestDelivery = new BestDelivery(trace);
        end = Collections.min(List.of(trace.duration(), traffic.duration().plus(custody.lifetime())));
        Edition edition = Sighting.edition();
        List<Integer> nodes =
                new ArrayList<>(IntStream.range(0, trace.nodes()).boxed().toList());
        nodes.forEach(node ->
                world.start(node, settings.named("n" + node), edition).custody().configure(custody));
        Collections.shuffle(nodes, new Random(random.nextLong()));
        sources = List.copyOf(nodes.subList(0, traffic.sources()));
        subscribers = List.copyOf(nodes.subList(traffic.sources(), traffic.sources() + traffic.subscribers()));
        subscribers.forEach(node -> subscribe(node, Sighting.wish(random)));
        for (int node : sources) {
            world.station(node).custody().onReceipt(receipt -> receipts += receipt.taken() ? 1 : 0);
            publish(node, random.nextDouble(), random.split());
        }
        announce(0, random.split());
    }

    /** The default's sources and subscribers, or fewer in a small trace. Each source spreads a hundred events over all of it. */
    public static Traffic trafficFor(ContactTrace trace) {
        int sources = Math.max(1, Math.min(Traffic.DEFAULT.sources(), trace.nodes() / 5));
        return new Traffic(
                sources,
                EVENTS_PER_SOURCE * 1e3 / Math.max(1, trace.duration().toMillis()),
                Math.min(Traffic.DEFAULT.subscribers(), trace.nodes() - sources),
                trace.duration());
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

    /** When the run is over, from its start. */
    public Duration end() {
        return end;
    }

    /** How it stands now. The best delays are of the events so far, and reach to the end. */
    public Result result() {
        return new Result(
                ledger.outcome(world.air()), bestDelays.stream().sorted().toList(), receipts);
    }

    /** Runs whatever is left of it. */
    public Result finish() {
        world.run(end.minus(world.elapsed()));
        return result();
    }

    private void subscribe(int node, Sighting.Wish wish) {
        ledger.subscribed(node, wish);
        world.station(node).custody().subscribe("", List.of(wish.interest()), (envelope, edition, acknowledgement) -> {
            ledger.received(node, envelope.event().id(), world.elapsed());
            acknowledgement.acknowledge();
        });
    }

    /** {@code turn} counts the source's intervals from the start. */
    private void publish(int node, double turn, RandomGenerator random) {
        long micros = (long) (1e6 * turn / traffic.eventsPerSecond());
        Duration time = Duration.of(micros, ChronoUnit.MICROS);
        if (time.compareTo(traffic.duration()) >= 0 || time.compareTo(end) >= 0) {
            return;
        }
        world.at(time, node, station -> {
            Sighting sighting = Sighting.any(random);
            Station.Read read = station.read(reader -> reader.read(sighting.document(world.now())));
            Event event = read.result().events().get(0);
            long[] arrivals = bestDelivery.arrivals(
                    node, micros, micros + custody.lifetime().toMillis() * 1000);
            ledger.published(event.id(), sighting, time).stream()
                    .filter(wanting -> arrivals[wanting] != Long.MAX_VALUE)
                    .forEach(wanting -> bestDelays.add(Duration.of(arrivals[wanting] - micros, ChronoUnit.MICROS)));
            try {
                // Multicast keeps an event for as long as its source is alone, and must not outlast the letter.
                station.publishDurably(
                        new Envelope(
                                event,
                                "",
                                "",
                                Map.of(),
                                Envelope.USUAL_PRIORITY,
                                world.now().plus(custody.lifetime()),
                                false),
                        read.edition());
            } catch (RefusedException full) {
                // The station has counted it, and it stays among the wanted.
            }
            publish(node, turn + 1, random);
        });
    }

    /** Plans one contact at a time, which keeps the timeline short. */
    private void announce(int index, RandomGenerator random) {
        if (index < trace.contacts().size()) {
            ContactTrace.Contact contact = trace.contacts().get(index);
            Duration from = Duration.of(contact.fromMicros(), ChronoUnit.MICROS);
            world.at(from, contact.one(), unused -> {
                for (int node : List.of(contact.one(), contact.other())) {
                    world.at(
                            from.plus(random.nextInt(ANNOUNCE_SPREAD_MICROS), ChronoUnit.MICROS),
                            node,
                            station -> station.custody().announce());
                }
                announce(index + 1, random);
            });
        }
    }
}
