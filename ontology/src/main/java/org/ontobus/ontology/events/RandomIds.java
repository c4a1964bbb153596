package org.ontobus.ontology.events;

import java.security.SecureRandom;
import java.util.SplittableRandom;
import java.util.UUID;
import org.jetbrains.annotations.ApiStatus;

/**
 * Version 4 UUIDs for events, from generators that each thread seeds once with 128 secure bits. An identity has to be
 * unique but not secret, and {@link UUID#randomUUID} would have every publisher queue for one slow source.
 */
@ApiStatus.Internal
public final class RandomIds {
    private static final SecureRandom SEEDS = new SecureRandom();
    private static final ThreadLocal<RandomIds> OF_THREAD = ThreadLocal.withInitial(RandomIds::new);

    private final SplittableRandom high = new SplittableRandom(SEEDS.nextLong());
    private final SplittableRandom low = new SplittableRandom(SEEDS.nextLong());

    private RandomIds() {}

    public static UUID next() {
        RandomIds ids = OF_THREAD.get();
        return new UUID((ids.high.nextLong() & ~0xF000L) | 0x4000L, (ids.low.nextLong() >>> 2) | Long.MIN_VALUE);
    }
}
