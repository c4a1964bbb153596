package org.ontobus.manet.station;

import java.time.Duration;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.routing.Multicast;
import org.ontobus.manet.routing.Protocol;

/**
 * How a node behaves.
 *
 * @param name what it is known by across restarts, or empty
 * @param period the time between a source's queries
 * @param outboxEvents how many of its events may wait, for company or for the radio
 */
public record StationSettings(String name, LinkSettings link, Protocol protocol, Duration period, int outboxEvents) {
    public static final StationSettings DEFAULT = new StationSettings(
            "", LinkSettings.DEFAULT, Protocol.ECCO, Duration.ofMillis(Multicast.USUAL_PERIOD_MS), 10_000);

    private static final Duration SHORTEST_PERIOD = Duration.ofMillis(100);

    public StationSettings named(String other) {
        return new StationSettings(other, link, protocol, period, outboxEvents);
    }

    public StationSettings with(LinkSettings other) {
        return new StationSettings(name, other, protocol, period, outboxEvents);
    }

    public StationSettings with(Protocol other) {
        return new StationSettings(name, link, other, period, outboxEvents);
    }

    /** No longer than is usual, since leases and the waits for company count on that. */
    public StationSettings querying(Duration other) {
        if (other.compareTo(SHORTEST_PERIOD) < 0 || other.compareTo(DEFAULT.period) > 0) {
            throw new IllegalArgumentException(
                    "the query period is " + other + ", but must be from " + SHORTEST_PERIOD + " to " + DEFAULT.period);
        }
        return new StationSettings(name, link, protocol, other, outboxEvents);
    }

    public StationSettings holding(int events) {
        if (events < 1) {
            throw new IllegalArgumentException("the outbox is for " + events + " events, but must hold at least 1");
        }
        return new StationSettings(name, link, protocol, period, events);
    }
}
