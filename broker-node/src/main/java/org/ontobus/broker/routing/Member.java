package org.ontobus.broker.routing;

import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.Format;

/**
 * A subscription, on this node or another, whose selector has an option on the lives of events. Equal only to itself. Safe for
 * any thread.
 *
 * @param <Q> the broker's handle on a queue
 */
public final class Member<Q> {
    final Subscription<Q> subscription;
    private final LongAdder expired = new LongAdder();
    private long since;

    Member(Subscription<Q> subscription) {
        this.subscription = subscription;
    }

    public long key() {
        return subscription.key;
    }

    public Q queue() {
        return subscription.queue;
    }

    public SubscriptionRecord record() {
        return subscription.record();
    }

    public Recipient recipient() {
        return subscription.recipient;
    }

    public Format format() {
        return subscription.format;
    }

    /** The mesh whose gateway has made it, if one has. */
    public @Nullable String mesh() {
        return subscription.mesh;
    }

    /** A number that is drawn once, by whoever first finds it in the index. Every event with a higher one has met it there. */
    public synchronized long since(LongSupplier numbers) {
        if (since == 0) {
            since = numbers.getAsLong();
        }
        return since;
    }

    public void countMatch() {
        subscription.matched();
    }

    public void countExpired() {
        expired.increment();
    }

    long expired() {
        return expired.sum();
    }
}
