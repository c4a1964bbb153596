package org.ontobus.manet.coding;

import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** Identities for a peer's events: version 8 UUIDs of 60 random bits and a count, which code to about ten bytes. */
public final class ShortIds implements Supplier<UUID> {
    private final long run;
    private final AtomicLong count = new AtomicLong();

    public ShortIds(RandomGenerator random) {
        run = (random.nextLong() & ~0xF000L) | 0x8000L;
    }

    @Override
    public UUID get() {
        return new UUID(run, Long.MIN_VALUE | count.getAndIncrement());
    }
}
