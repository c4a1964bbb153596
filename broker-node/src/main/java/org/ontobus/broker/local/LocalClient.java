package org.ontobus.broker.local;

import java.util.Map;
import java.util.Optional;
import org.ontobus.broker.access.User;
import org.ontobus.ontology.EventReader;

/** Does what a JMS client can, with the same meaning. Each method may wait, and throws a {@link RefusedException}. Safe for any thread. */
public interface LocalClient {
    /**
     * Publishes a document as a persistent message, and returns once it is stored.
     *
     * @param contentType empty to have its format detected
     * @return what was read, or nothing if the document waits for its type to reach this node
     */
    Optional<EventReader.Result> publish(
            User user, String topic, byte[] document, String contentType, Map<String, String> properties);

    /**
     * Subscribes, and returns once the other nodes know. One that is not durable drops its oldest events when it lags far behind, so that
     * it never holds up a publisher.
     */
    LocalSubscription subscribe(User owner, String name, String topic, String selector, boolean durable);

    /** Takes up a durable subscription from before the node's start, if it is still there. */
    Optional<LocalSubscription> resume(User owner, String name);
}
