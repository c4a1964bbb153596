package org.ontobus.broker.artemis.local;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.apache.activemq.artemis.utils.collections.LinkedListIterator;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.artemis.storing.Among;
import org.ontobus.broker.artemis.storing.Bodies;
import org.ontobus.ontology.problems.Code;

/** What one subscription has given up, on {@code ontobus.dead}. Safe for any thread. */
final class GivenUp {
    private static final int MAX_ERROR_CHARS = 1000;
    private static final int BATCH = 200;
    private static final String SUBSCRIPTION = "ob_subscription";

    /** A dead letter outlasts its subscription, whose name another user may then take. */
    private static final String OWNER = "ob_owner";

    private static final String ERROR = "ob_error";

    private final Sessionless client;
    private final EventServer server;
    private final User owner;
    private final Queue queue;

    GivenUp(Sessionless client, User owner, Queue queue) {
        this.client = client;
        this.server = client.server();
        this.owner = owner;
        this.queue = queue;
    }

    /** Takes a delivery off the subscription's queue. It keeps the id that it had there. */
    void add(MessageReference delivery, String id, String reason) {
        CoreMessage copy = copy(delivery.getMessage());
        copy.putStringProperty(SessionlessConsumer.DELIVERY, id);
        copy.putStringProperty(
                Outgoing.TOPIC,
                Objects.toString(copy.getAddress(), queue.getAddress().toString()));
        copy.putStringProperty(SUBSCRIPTION, queue.getName().toString());
        copy.putStringProperty(OWNER, owner.name());
        copy.putStringProperty(Outgoing.ERROR_CODE, Code.UNDELIVERABLE.toString());
        copy.putStringProperty(ERROR, reason.substring(0, Math.min(reason.length(), MAX_ERROR_CHARS)));
        copy.removeProperty(Message.HDR_SCHEDULED_DELIVERY_TIME);
        copy.setAddress(Addresses.DEAD).setDurable(true).setExpiration(0).setRoutingType(RoutingType.ANYCAST);
        client.stored(() -> {
            Transaction transaction = new TransactionImpl(server.getStorageManager());
            Bodies.route(server, copy, dead(), transaction);
            queue.acknowledge(transaction, delivery);
            transaction.commit();
            return copy;
        });
    }

    void browse(Consumer<Message> visitor) {
        SimpleString name = queue.getName();
        try (LinkedListIterator<MessageReference> all = dead().browserIterator()) {
            while (all.hasNext()) {
                Message message = all.next().getMessage();
                if (name.equals(message.getSimpleStringProperty(SUBSCRIPTION))
                        && owner.name().equals(message.getStringProperty(OWNER))) {
                    visitor.accept(message);
                }
            }
        } catch (NoSuchElementException e) {
            // A consumer has taken the last one meanwhile.
        }
    }

    /** Copying comes before deleting, so a crash between them leaves an event in both places, under one id. */
    synchronized long clear(boolean again) {
        Set<Long> taken = new HashSet<>();
        List<CoreMessage> copies = new ArrayList<>();
        browse(message -> {
            taken.add(message.getMessageID());
            if (again) {
                copies.add(copy(message));
                if (copies.size() == BATCH || message.isLargeMessage()) {
                    requeue(copies);
                }
            }
        });
        requeue(copies);
        return taken.isEmpty() ? 0 : client.stored(() -> dead().deleteMatchingReferences(new Among(taken)));
    }

    private Queue dead() {
        return requireNonNull(server.locateQueue(Addresses.DEAD));
    }

    private void requeue(List<CoreMessage> copies) {
        client.stored(() -> {
            Transaction transaction = new TransactionImpl(server.getStorageManager());
            for (CoreMessage copy : copies) {
                copy.setAddress(copy.getStringProperty(Outgoing.TOPIC)).setRoutingType(RoutingType.MULTICAST);
                List.of(Outgoing.TOPIC, SUBSCRIPTION, OWNER, Outgoing.ERROR_CODE, ERROR)
                        .forEach(copy::removeProperty);
                Bodies.route(server, copy, queue, transaction);
            }
            transaction.commit();
            return copies;
        });
        copies.clear();
    }

    private CoreMessage copy(Message message) {
        CoreMessage copy = Outgoing.unpack(Outgoing.packed(message));
        copy.setMessageID(server.getStorageManager().generateID());
        return copy;
    }
}
