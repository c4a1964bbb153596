package org.ontobus.manet.simulation;

import java.time.Duration;
import java.util.List;

/**
 * What came of a run. Deliveries are pairs of an event and a subscriber.
 *
 * @param unwanted deliveries to an application whose filter does not take the event
 * @param transmissions datagrams of every kind, by all nodes
 * @param bytes their sizes, without the headers of IP, UDP and the radio
 * @param airtime the time that they took, with those headers
 * @param collisions receptions that another transmission spoilt
 * @param delays of the deliveries, shortest first
 */
public record Outcome(
        long published,
        long wanted,
        long delivered,
        long unwanted,
        long duplicates,
        long transmissions,
        long bytes,
        Duration airtime,
        long collisions,
        List<Duration> delays) {

    /** The delay that this share of the deliveries stayed within; zero if there were none. */
    public Duration delay(double share) {
        return within(delays, share);
    }

    static Duration within(List<Duration> delays, double share) {
        return delays.isEmpty() ? Duration.ZERO : delays.get((int) Math.ceil(share * (delays.size() - 1)));
    }
}
