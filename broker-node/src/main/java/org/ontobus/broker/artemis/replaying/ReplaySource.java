package org.ontobus.broker.artemis.replaying;

import org.ontobus.broker.routing.Stamp;
import org.ontobus.broker.storage.SubscriptionRecord;

/** Has events of its own, beside the active ones, that a subscription which starts with those must get first. */
public interface ReplaySource {
    /** Whether it may have any for such a subscription. Called under a lock. */
    boolean serves(SubscriptionRecord subscription);

    /** Whether an event is one that it publishes. Called on the publishers' threads. */
    boolean isOwn(Stamp stamp);

    /**
     * Is told of a new subscription of any node, once; again only after a restart, if it had not finished. It must not block, and must
     * see to it that {@link Latecomer#finish} is called, also if it has nothing to send.
     */
    void begin(Latecomer latecomer);
}
