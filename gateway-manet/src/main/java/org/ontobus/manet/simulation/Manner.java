package org.ontobus.manet.simulation;

import java.time.Duration;
import java.util.BitSet;
import java.util.function.Consumer;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.subscribing.Interest;

/** How the stations of a {@link Simulation} are used. As it stands, it is at best effort. */
interface Manner {
    default void start(World world, int node, StationSettings settings, Edition edition) {
        world.start(node, settings, edition);
    }

    default void subscribe(Station station, Interest interest, Consumer<Envelope> application) {
        station.subscriptions().add(interest, (envelope, edition) -> application.accept(envelope));
    }

    /** {@code wanting} are the nodes that should get it. */
    default void publish(World world, int node, Envelope envelope, Edition edition, BitSet wanting) {
        world.station(node).publish(envelope, edition);
    }

    /** When the run is over. */
    default Duration end(Traffic traffic) {
        return traffic.duration().plus(Simulation.AFTERMATH);
    }
}
