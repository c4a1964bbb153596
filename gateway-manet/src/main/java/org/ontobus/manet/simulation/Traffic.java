package org.ontobus.manet.simulation;

import java.time.Duration;

/**
 * Who publishes and subscribes in a run.
 *
 * @param eventsPerSecond of each source
 * @param duration how long they publish
 */
public record Traffic(int sources, double eventsPerSecond, int subscribers, Duration duration) {
    public static final Traffic DEFAULT = new Traffic(5, 4, 20, Duration.ofMinutes(5));
}
