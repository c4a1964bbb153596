package org.ontobus.manet.host;

import java.time.InstantSource;
import java.util.random.RandomGenerator;

/**
 * One node's surroundings. All of the protocol runs on one thread, and reaches the world through these alone.
 *
 * @param address what the node is known by on the air: random, never 0, and new at each start
 * @param agenda its timers
 * @param clock the time of day, for expiry and for sealed packets
 */
public record Host(
        int address,
        Agenda agenda,
        InstantSource clock,
        RandomGenerator random,
        Radio radio,
        Shelf shelf,
        Counters counters) {

    public static int newAddress(RandomGenerator random) {
        int address = random.nextInt();
        return address == 0 ? 1 : address;
    }

    /** Milliseconds on the agenda's clock, which never goes back. */
    public long now() {
        return agenda.now();
    }

    /** Runs the task after {@code leastMs} and a random part of {@code spreadMs}, so that neighbours do not act in step. */
    public void jittered(long leastMs, int spreadMs, Runnable task) {
        agenda.after(leastMs + random.nextInt(spreadMs + 1), task);
    }
}
