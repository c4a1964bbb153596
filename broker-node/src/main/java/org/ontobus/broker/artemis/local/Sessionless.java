package org.ontobus.broker.artemis.local;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.OperationContext;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.utils.UUID;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.bounding.Backlogs;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.publishing.Publishing;
import org.ontobus.broker.artemis.replaying.Handover;
import org.ontobus.broker.artemis.subscribing.Listeners;
import org.ontobus.broker.artemis.subscribing.LocalParts;
import org.ontobus.broker.local.LocalClient;
import org.ontobus.broker.local.LocalSubscription;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.routing.Routing;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.status.Limit;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** Publishes and subscribes on the broker itself, through the same plugins as a client's session. */
public record Sessionless(
        EventServer server,
        Publishing publishing,
        Subscriptions<Target> subscriptions,
        Listeners listeners,
        LocalParts parts,
        Backlogs backlogs,
        Handover handover,
        Bounds bounds,
        Routing routing)
        implements LocalClient {
    /** Room for a few events of the largest usual size. */
    private static final long MOST_LAG_BYTES = 128L << 20;

    private static final int HEADER_BYTES = 1024;
    private static final byte USUAL_PRIORITY = 4;

    @Override
    public Optional<EventReader.Result> publish(
            User user, String topic, byte[] document, String contentType, Map<String, String> properties) {
        CoreMessage message = new CoreMessage(server.getStorageManager().generateID(), document.length + HEADER_BYTES);
        message.setType(Message.BYTES_TYPE);
        message.setAddress(topic)
                .setDurable(true)
                .setPriority(USUAL_PRIORITY)
                .setTimestamp(routing.clock().millis())
                .setUserID(new UUID(RandomIds.next()))
                .setRoutingType(RoutingType.MULTICAST);
        properties.forEach(message::putStringProperty);
        if (!contentType.isEmpty()) {
            message.putStringProperty(Stamp.CONTENT_TYPE, contentType);
        }
        message.getBodyBuffer().writeBytes(document);
        Incoming incoming = Incoming.of(user, message, routing.limits());
        return stored(() -> {
            publishing.publishAlone(incoming);
            return incoming.lastRead();
        });
    }

    @Override
    public LocalSubscription subscribe(User owner, String name, String topic, String selector, boolean durable) {
        // Artemis would keep only the text of a refusal.
        Subscriptions.Request unused = subscriptions.request(topic, selector, owner.name());
        return stored(() -> {
            // The address is others' too, and Artemis would make it as temporary as this queue.
            server.addAddressInfo(new AddressInfo(SimpleString.of(topic), RoutingType.MULTICAST).setAutoCreated(true));
            Queue queue = server.createQueue(QueueConfiguration.of(name)
                    .setAddress(topic)
                    .setRoutingType(RoutingType.MULTICAST)
                    .setFilterString(selector.isBlank() ? null : selector)
                    .setUser(owner.name())
                    .setDurable(durable)
                    .setTemporary(!durable)
                    .setMaxConsumers(1)
                    .setAutoCreateAddress(true));
            if (!durable) {
                parts.limit(
                        name,
                        new Limit(0, Math.min(MOST_LAG_BYTES, bounds.subscription()), Limit.WhenFull.DROP_OLDEST));
            }
            return consume(owner, queue);
        });
    }

    @Override
    public Optional<LocalSubscription> resume(User owner, String name) {
        return Optional.ofNullable(server.locateQueue(name)).map(queue -> stored(() -> consume(owner, queue)));
    }

    private LocalSubscription consume(User owner, Queue queue) throws Exception {
        SessionlessConsumer consumer = new SessionlessConsumer(this, owner, queue);
        queue.addConsumer(consumer);
        listeners.tell(queue);
        queue.deliverAsync();
        return consumer;
    }

    /** Does some work, and waits until all that it has written is on the disk. */
    <T> T stored(Callable<T> work) {
        StorageManager storage = server.getStorageManager();
        OperationContext context = server.newOperationContext();
        storage.setContext(context);
        try {
            T result = work.call();
            context.waitCompletion();
            return result;
        } catch (RefusedException e) {
            throw e;
        } catch (Exception e) {
            throw e.getCause() instanceof RefusedException refusal
                    ? refusal
                    : new RefusedException(Code.UNAVAILABLE, "the broker could not do it: " + e.getMessage());
        } finally {
            storage.clearContext();
        }
    }
}
