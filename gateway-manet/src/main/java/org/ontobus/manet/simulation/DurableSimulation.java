package org.ontobus.manet.simulation;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.custody.Custody;
import org.ontobus.manet.custody.CustodySettings;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.subscribing.Interest;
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
    private final CustodySettings custody;
    private final BestDelivery bestDelivery;
    private final List<Duration> bestDelays = new ArrayList<>();
    private final Simulation simulation;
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
            return Outcome.within(bestDelays, share);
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
        this.trace = trace;
        this.custody = custody;
        bestDelivery = new BestDelivery(trace);
        simulation = new Simulation(trace, channel, settings, traffic, seed, new Durably());
        announce(0, new SplittableRandom(~seed));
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

    public Simulation simulation() {
        return simulation;
    }

    /** How it stands now. The best delays are of the events so far, and reach to the end. */
    public Result result() {
        return new Result(simulation.outcome(), bestDelays.stream().sorted().toList(), receipts);
    }

    /** Runs whatever is left of it. */
    public Result finish() {
        simulation.finish();
        return result();
    }

    private final class Durably implements Manner {
        @Override
        public void start(World world, int node, StationSettings settings, Edition edition) {
            Custody own = world.start(node, settings.named("n" + node), edition).custody();
            own.configure(custody);
            own.onReceipt(receipt -> receipts += receipt.taken() ? 1 : 0);
        }

        @Override
        public void subscribe(Station station, Interest interest, Consumer<Envelope> application) {
            station.custody().subscribe("", List.of(interest), (envelope, edition, acknowledgement) -> {
                application.accept(envelope);
                acknowledgement.acknowledge();
            });
        }

        @Override
        public void publish(World world, int node, Envelope envelope, Edition edition, BitSet wanting) {
            long micros = world.elapsed().toNanos() / 1000;
            long[] arrivals = bestDelivery.arrivals(
                    node, micros, micros + custody.lifetime().toMillis() * 1000);
            wanting.stream()
                    .filter(other -> arrivals[other] != Long.MAX_VALUE)
                    .forEach(other -> bestDelays.add(Duration.of(arrivals[other] - micros, ChronoUnit.MICROS)));
            // Multicast keeps an event for as long as its source is alone, and must not outlast the letter.
            Instant expires = world.now().plus(custody.lifetime());
            try {
                world.station(node)
                        .publishDurably(
                                new Envelope(
                                        envelope.event(), "", "", Map.of(), Envelope.USUAL_PRIORITY, expires, false),
                                edition);
            } catch (RefusedException full) {
                // The station has counted it, and it stays among the wanted.
            }
        }

        @Override
        public Duration end(Traffic traffic) {
            return Collections.min(List.of(trace.duration(), traffic.duration().plus(custody.lifetime())));
        }
    }

    /** Plans one contact at a time, which keeps the timeline short. */
    private void announce(int index, RandomGenerator random) {
        if (index < trace.contacts().size()) {
            World world = simulation.world();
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
